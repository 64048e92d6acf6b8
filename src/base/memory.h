// Allocation that cannot fail: when memory runs out, the program says so and ends with status 2.
// The caller owns what these return and releases it with free().
#pragma once

#include <stddef.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF_LIKE(format_at, arguments_at)                                                       \
    __attribute__((format(printf, format_at, arguments_at)))

// For the few functions that run for every field, where a call costs as much as the work.
#define ALWAYS_INLINE __attribute__((always_inline)) inline

_Noreturn void out_of_memory(void);

__attribute__((returns_nonnull)) void *allocate(size_t size);
__attribute__((returns_nonnull)) void *allocate_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *reallocate(void *block, size_t size);
__attribute__((returns_nonnull)) char *copy_string(const char *text);
__attribute__((returns_nonnull)) char *format_string(const char *format, ...) PRINTF_LIKE(1, 2);

// For megabytes that will soon be filled, where touching 4 KiB at a time costs more than the work.
enum { HUGE_PAGE = 2 << 20 };
__attribute__((returns_nonnull)) void *allocate_huge(size_t size);

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}
