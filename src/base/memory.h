// Allocation that cannot fail: when memory runs out, the work at hand is abandoned.
// The caller owns what these return and releases it with free().
#pragma once

#include "os/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))

// For the few functions that run for every field, where a call costs as much as the work.
#define ALWAYS_INLINE __attribute__((always_inline)) inline

// Does some work, and returns false if it was abandoned. Its locks are then given up, but what it
// held only in local variables is lost. Every thread, and every function of the library, does all
// its work within one of these.
bool memory_suffices(void (*work)(void *argument), void *argument);

// Abandons the innermost such work of this thread.
_Noreturn void out_of_memory(void);

// For what another allocator returns: abandons the work if it is NULL.
__attribute__((returns_nonnull)) void *obtained(void *block);

__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t size);
__attribute__((returns_nonnull)) char *copy_string(const char *text);
__attribute__((returns_nonnull)) char *format_string(const char *format, ...) PRINTF_LIKE(1, 2);

// For megabytes that will soon be filled, where touching 4 KiB at a time costs more than the work.
__attribute__((returns_nonnull)) void *allocate_huge(size_t size);

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}
