// The entry that a citation in an open manuscript stands for. The caller owns a CitedEntry.
#pragma once

#include "lsp/workspace.h"

typedef struct {
    Span citation;
    Buffer source;   // the entry as it is written, shortened if long; empty if there is none
    Buffer location; // of its key, as the protocol's JSON
} CitedEntry;

CitedEntry cited_entry_at(Workspace *workspace, OpenFile *file, size_t offset);

void cited_entry_free(CitedEntry *entry);
