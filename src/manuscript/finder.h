// Finds the manuscripts that a file belongs to, by reading the documents beside and above it.
// The caller owns a Finder, which owns what it has loaded. Set `memory`, and zero the rest.
#pragma once

#include "manuscript/manuscript.h"

typedef LIST(const Manuscript *) Manuscripts;

typedef struct {
    const MemoryFiles *memory; // or NULL
    Table loaded;              // by absolute path
    Table documents_in_folder;
    Arena arena;
} Finder;

// The document as it is when taken for a main file.
const Manuscript *finder_load(Finder *finder, const char *path);

// Those of which the file is the main file, a part or a bibliography. The caller frees the list.
Manuscripts finder_find(Finder *finder, const char *path);

void finder_free(Finder *finder);
