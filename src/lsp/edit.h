// Spells the "edit" member of a code action, with the comma before it.
#pragma once

#include "lsp/client.h"
#include "lsp/workspace.h"

typedef struct {
    const Client *client;
    OpenFile *file;
    Buffer *out;
} EditWriter;

void edit_for_fix(const EditWriter *writer, const Fix *fix);
void edit_for_ignoring(const EditWriter *writer, const Diagnostic *diagnostic);

// Makes the changes that --fix would make to this file. Returns why it would not, which the caller
// frees, or NULL.
char *edit_for_safe_fixes(const EditWriter *writer, Workspace *workspace);
