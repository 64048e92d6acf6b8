// What the Check suites share. Each test_*.c file is one program, which ends with RUN_TESTS.
#pragma once

#include "base/memory.h"
#include "base/slice.h"

#include <check.h>

int run_tests(const char *name, const TTest *const *tests, size_t count);

#define RUN_TESTS(...)                                                                             \
    int main(void) {                                                                               \
        const TTest *const tests[] = {__VA_ARGS__};                                                \
        return run_tests(__FILE__, tests, COUNT(tests));                                           \
    }

void assert_slice_at(Slice actual, const char *expected, const char *file, int line);
#define ASSERT_SLICE(actual, expected) assert_slice_at(actual, expected, __FILE__, __LINE__)

// The next number below `bound` from a seeded sequence, which is the same on every machine.
size_t random_below(uint64_t *seed, size_t bound);
