// Files whose contents are given in memory, in place of whatever is on disk under their names.
// The caller owns a MemoryFiles, which borrows the contents. A zeroed one is empty.
#pragma once

#include "base/arena.h"
#include "base/table.h"

typedef struct {
    Slice bytes;
    // An editor's text. It is in UTF-8 whatever it or its settings say, and may be half typed.
    bool is_unsaved;
} MemoryFile;

typedef struct {
    Table by_path;
    Arena arena;
} MemoryFiles;

// Paths are as path_absolute gives them. A later file replaces an earlier one of the same path.
void memory_files_add(MemoryFiles *files, const char *absolute, MemoryFile file);

// NULL if there is no such file, or `files` is NULL.
const MemoryFile *memory_files_find(const MemoryFiles *files, const char *absolute);

// Leaves it empty.
void memory_files_free(MemoryFiles *files);
