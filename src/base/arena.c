#include "base/arena.h"

#include <stdio.h>

// An arena that outgrows a batch holds a whole file, and goes on in huge pages. Aligning those
// leaves gaps in a heap that has been used before, so after a few it takes blocks that are too
// large to come from the heap.
enum {
    BLOCK_SIZE = 60 * 1024,
    MOST_ORDINARY_BLOCKS = 24,
    MOST_SINGLE_PAGES = 4,
    LARGEST_BLOCK = 16 * OS_HUGE_PAGE,
};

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
        size_t whole = sizeof *block + size;
        block = (whole % OS_HUGE_PAGE == 0 ? allocate_huge : allocate)(whole);
    }
    block->older = arena->blocks;
    block->size = size;
    arena->blocks = block;
    return block;
}

static size_t size_of_block(size_t number) {
    if (number < MOST_ORDINARY_BLOCKS) {
        return BLOCK_SIZE;
    }
    bool is_early = number < MOST_ORDINARY_BLOCKS + MOST_SINGLE_PAGES;
    return (is_early ? (size_t)OS_HUGE_PAGE : LARGEST_BLOCK) - sizeof(ArenaBlock);
}

void *arena_grow(Arena *arena, size_t size) {
    // A large request gets a block of its own, so the rest of the current one is not wasted.
    if (size > LARGE_REQUEST) {
        return add_block(arena, size)->bytes;
    }
    ArenaBlock *block = add_block(arena, size_of_block(arena->shared_blocks++));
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

void arena_adopt(Arena *arena, Arena *other) {
    while (other->blocks) {
        ArenaBlock *block = other->blocks;
        other->blocks = block->older;
        block->older = arena->blocks;
        block->size = 0; // so that it is not kept as a spare, which this arena may never need
        arena->blocks = block;
    }
    arena_free(other);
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
