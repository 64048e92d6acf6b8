#include "base/pattern.h"
#include "parse/syntax.h"
#include "support.h"

START_TEST(every_format_has_a_reader) {
    for (const Format *const *format = FORMATS; *format; format++) {
        ck_assert_msg(syntax_named((*format)->syntax), "%s", (*format)->name);
    }
}
END_TEST

START_TEST(every_pattern_compiles) {
    for (const Format *const *format = FORMATS; *format; format++) {
        for (const Signature *signature = (*format)->signatures; signature->patterns; signature++) {
            for (const char *const *source = signature->patterns; *source; source++) {
                char *error = NULL;
                Pattern *pattern = pattern_compile(slice_of(*source), PATTERN_BYTES, &error);
                ck_assert_msg(pattern, "%s: %s", (*format)->name, error);
                pattern_free(pattern);
            }
        }
    }
}
END_TEST

RUN_TESTS(every_format_has_a_reader, every_pattern_compiles)
