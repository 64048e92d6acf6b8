// Memory handed out in order and released all at once. The arena owns all that it returns.
// A zeroed Arena is empty and ready for use.
#pragma once

#include "base/memory.h"
#include "base/slice.h"

#include <stdarg.h>

typedef struct {
    struct ArenaBlock *blocks;
    struct ArenaBlock *spares;
    char *next;
    size_t left;
    size_t shared_blocks; // in use
} Arena;

__attribute__((returns_nonnull)) void *arena_grow(Arena *arena, size_t size);

// Uninitialised memory, aligned to eight bytes.
__attribute__((returns_nonnull)) static inline void *arena_allocate(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (size >= arena->left) {
        return arena_grow(arena, size);
    }
    void *block = arena->next;
    arena->next += size;
    arena->left -= size;
    return block;
}

// `count` zeroed objects.
#define ARENA_NEW(arena, Type, count)                                                              \
    ((Type *)memset(arena_allocate(arena, sizeof(Type) * (count)), 0, sizeof(Type) * (count)))

// A copy, followed by a NUL that its size does not count.
Slice arena_copy(Arena *arena, Slice text);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

// Takes over all that `other` holds, and leaves it empty.
void arena_adopt(Arena *arena, Arena *other);

// Forgets the contents, and keeps the ordinary blocks for the next use.
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
