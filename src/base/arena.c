#include "base/arena.h"

#include <stdio.h>

// An arena that outgrows a batch holds a whole file, and goes on in huge pages.
enum { BLOCK_SIZE = 60 * 1024, MOST_ORDINARY_BLOCKS = 24 };

#ifdef CITEVET_FUZZING
// Every request gets a block of its own, whose bounds the sanitizer guards.
enum { LARGE_REQUEST = 0 };
#else
enum { LARGE_REQUEST = BLOCK_SIZE / 4 };
#endif

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size;
    char bytes[];
} ArenaBlock;

static ArenaBlock *add_block(Arena *arena, size_t size) {
    ArenaBlock *block = arena->spares;
    if (block && size == BLOCK_SIZE) {
        arena->spares = block->older;
    } else {
        block =
            (sizeof *block + size == OS_HUGE_PAGE ? allocate_huge : allocate)(sizeof *block + size);
    }
    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    return block;
}

void *arena_grow(Arena *arena, size_t size) {
    // A large request gets a block of its own, so the rest of the current one is not wasted.
    if (size > LARGE_REQUEST) {
        return add_block(arena, size)->bytes;
    }
    bool is_ordinary = arena->ordinary_blocks < MOST_ORDINARY_BLOCKS;
    arena->ordinary_blocks += is_ordinary;
    ArenaBlock *block = add_block(arena, is_ordinary ? BLOCK_SIZE : OS_HUGE_PAGE - sizeof *block);
    arena->next = block->bytes + size;
    arena->left = block->size - size;
    return block->bytes;
}

Slice arena_copy(Arena *arena, Slice text) {
    char *copy = arena_allocate(arena, text.size + 1);
    if (text.size > 0) {
        memcpy(copy, text.data, text.size);
    }
    copy[text.size] = '\0';
    return (Slice){copy, text.size};
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(brief, sizeof brief, format, arguments);
    if (written < 0) {
        out_of_memory();
    }
    size_t size = (size_t)written + 1;
    char *text = arena_allocate(arena, size);
    if (size <= sizeof brief) {
        memcpy(text, brief, size);
    } else {
        vsnprintf(text, size, format, again);
    }
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_reset(Arena *arena) {
    ArenaBlock *spares = arena->spares;
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->older;
        if (block->size == BLOCK_SIZE) {
            block->older = spares;
            spares = block;
        } else {
            free(block);
        }
    }
    *arena = (Arena){.spares = spares};
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    while (arena->spares) {
        ArenaBlock *block = arena->spares;
        arena->spares = block->older;
        free(block);
    }
}
