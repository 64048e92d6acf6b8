#include "base/path.h"
#include "engine/config/path_patterns.h"
#include "support.h"

static const char *joined(Arena *arena, uint64_t *seed, const char *const *parts, size_t count) {
    const char *text = "";
    for (size_t i = 1 + random_below(seed, 5); i > 0; i--) {
        text = arena_format(arena, "%s%s", text, parts[random_below(seed, count)]);
    }
    return text;
}

START_TEST(the_set_finds_what_each_pattern_alone_would) {
    static const char *const PATTERNS[] = {"a", "b",  "ab",   "/",   "*",   "**/",
                                           "?", "./", "[ab]", "\\a", ".bib"};
    static const char *const PATHS[] = {"a", "b", "ab", "a/b", "b/a", ".bib"};
    enum { PATTERN_COUNT = 300 };
    Arena arena = {0};
    uint64_t seed = 7;
    PathPatterns set = {0};
    const char *patterns[PATTERN_COUNT];
    for (size_t i = 0; i < PATTERN_COUNT; i++) {
        patterns[i] = joined(&arena, &seed, PATTERNS, COUNT(PATTERNS));
        path_patterns_add(&set, &(Strings){&patterns[i], 1, 1}, i);
    }
    for (size_t round = 0; round < 200; round++) {
        const char *path = joined(&arena, &seed, PATHS, COUNT(PATHS));
        Numbers found = path_patterns_match(&set, path);
        size_t next = 0;
        for (size_t i = 0; i < PATTERN_COUNT; i++) {
            if (path_matches(patterns[i], path)) {
                ck_assert_msg(next < found.count && found.items[next++] == i, "%s on %s",
                              patterns[i], path);
            }
        }
        ck_assert_uint_eq(next, found.count);
        LIST_FREE(&found);
    }
    path_patterns_free(&set);
    arena_free(&arena);
}
END_TEST

RUN_TESTS(the_set_finds_what_each_pattern_alone_would)
