#include "input/memory_files.h"

void memory_files_add(MemoryFiles *files, const char *absolute, MemoryFile file) {
    MemoryFile *copy = ARENA_NEW(&files->arena, MemoryFile, 1);
    *copy = (MemoryFile){file.bytes.size > 0 ? file.bytes : SLICE(""), file.is_unsaved};
    table_slot(&files->by_path, arena_copy(&files->arena, slice_of(absolute)))->value = copy;
}

const MemoryFile *memory_files_find(const MemoryFiles *files, const char *absolute) {
    return files ? table_get(&files->by_path, slice_of(absolute)) : NULL;
}

void memory_files_free(MemoryFiles *files) {
    table_free(&files->by_path);
    arena_free(&files->arena);
}
