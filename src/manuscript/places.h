// Finds the file that a document means by a name, where the program that builds it would.
// The arena owns all paths.
#pragma once

#include "base/list.h"
#include "input/memory_files.h"

typedef struct {
    Arena *arena;
    const MemoryFiles *memory; // or NULL
} Disk;

// A regular file, or one in memory.
bool disk_has(Disk disk, const char *path);

// The first file there is of that name, with `ending` added or else without, in one of the folders.
// NULL if there is none.
const char *disk_find(Disk disk, const Strings *folders, const char *name, const char *ending);

// The same for a name in another case, which TeX accepts.
const char *disk_find_folded(Disk disk, const Strings *folders, const char *name,
                             const char *ending);

// Adds a folder's files in order, and those up to `depth` folders below it. It leaves out hidden
// names, and folders whose names start with "_".
void list_folder(Arena *arena, const char *folder, size_t depth, Strings *paths);
