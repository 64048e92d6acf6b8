#include "support.h"

#include <stdio.h>

int run_tests(const char *name, const TTest *const *tests, size_t count) {
    Suite *suite = suite_create(name);
    TCase *group = tcase_create("all");
    tcase_set_timeout(group, 120);
    for (size_t i = 0; i < count; i++) {
        tcase_add_test(group, tests[i]);
    }
    suite_add_tcase(suite, group);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    int failed = srunner_ntests_failed(runner);
    printf("%d passed, %d failed\n", srunner_ntests_run(runner) - failed, failed);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

void assert_slice_at(Slice actual, const char *expected, const char *file, int line) {
    ck_assert_msg(slice_is(actual, expected), "%s:%d: expected \"%s\", got \"%.*s\"", file, line,
                  expected, SLICE_PRINTF(actual));
}

size_t random_below(uint64_t *seed, size_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (size_t)((*seed >> 33) % bound);
}
