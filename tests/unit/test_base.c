#include "base/hash.h"
#include "base/nearest.h"
#include "base/path.h"
#include "base/table.h"
#include "base/utf8.h"
#include "engine/fix/edits.h"
#include "engine/replace.h"
#include "input/locate.h"
#include "support.h"

#include <stdio.h>
#include <unistd.h>

START_TEST(patterns_match_as_in_gitignore) {
    static const struct {
        const char *pattern;
        const char *path;
        bool matches;
    } CASES[] = {
        {"vendor/**", "vendor/a/b.bib", true},
        {"vendor/**", "a/vendor/b.bib", false},
        {"vendor", "a/vendor/b.bib", true},
        {"vendor/", "a/vendor/b.bib", true},
        {"/vendor", "a/vendor/b.bib", false},
        {"./a.bib", "a.bib", true},
        {"*.bib", "a/b.bib", true},
        {"a/*.bib", "a/b/c.bib", false},
        {"a/**/c.bib", "a/c.bib", true},
        {"a/**/c.bib", "a/c/b/c.bib", true},
        {"**/old/*.bib", "old/x/old/b.bib", true},
        {"a.bib", "aa.bib", false},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        ck_assert_msg(path_matches(CASES[i].pattern, CASES[i].path) == CASES[i].matches, "%s on %s",
                      CASES[i].pattern, CASES[i].path);
    }
}
END_TEST

START_TEST(paths_are_made_relative) {
    Arena arena = {0};
    ck_assert_str_eq(path_relative(&arena, "/a/b/c", "/a"), "b/c");
    ck_assert_str_eq(path_relative(&arena, "/a/bb", "/a/b/c"), "../../bb");
    ck_assert_str_eq(path_relative(&arena, "/a", "/"), "a");
    ck_assert_str_eq(path_absolute(&arena, "/no/such/../folder/./x"), "/no/folder/x");
    arena_free(&arena);
}
END_TEST

START_TEST(a_folded_table_ignores_only_the_case_of_letters) {
    Table table = {.folded = true};
    table_slot(&table, SLICE("Varga:2019@Moss["))->value = &table;
    ck_assert(table_get(&table, SLICE("vARGA:2019@mOSS[")) == &table);
    ck_assert(hash_folded(SLICE("Varga:2019@Moss[")) != hash_folded(SLICE("Varga:2019`Moss{")));
    table_free(&table);
}
END_TEST

START_TEST(a_swap_is_one_edit) {
    ck_assert_uint_eq(edit_distance(SLICE("jounral"), SLICE("Journal"), 2), 1);
    ck_assert_uint_eq(edit_distance(SLICE("pubisher"), SLICE("publisher"), 2), 1);
    ck_assert_uint_gt(edit_distance(SLICE("title"), SLICE("pages"), 2), 2);
}
END_TEST

START_TEST(hidden_characters_are_spelt_out) {
    Buffer out = {0};
    utf8_append_visible(&out, SLICE("é\x1B\xC2\x9B\xE2\x80\x8B\xFF!"));
    ASSERT_SLICE(buffer_slice(&out), "é<U+001B><U+009B><U+200B><0xFF>!");
    buffer_free(&out);
}
END_TEST

START_TEST(a_position_does_not_depend_on_the_way_to_it) {
    static const char *const PARTS[] = {"a", "moss ", "\n", "\r", "\r\n", "é", "🌿", "\x80", "\xE2"};
    uint64_t seed = 3;
    Batch batch = {.origin = {4, 9}, .start = 100};
    for (int i = 0; i < 300; i++) {
        buffer_add_string(&batch.storage, PARTS[random_below(&seed, COUNT(PARTS))]);
    }
    batch.text = buffer_slice(&batch.storage);
    Locator wandering = locator_start(&batch);
    for (int i = 0; i < 5000; i++) {
        uint64_t offset = batch.start + random_below(&seed, batch.text.size + 1);
        Locator direct = locator_start(&batch);
        Position expected = locate(&direct, offset);
        Position actual = locate(&wandering, offset);
        ck_assert(actual.line == expected.line && actual.column == expected.column);
    }
    batch_free(&batch);
}
END_TEST

static bool take(EditSet *set, uint64_t start, uint64_t end, const char *text) {
    Edit edit = {.place.span = {start, end}, .text = slice_of(text)};
    return edits_take(set, &(Fix){.edits = &edit});
}

START_TEST(edits_that_overlap_or_touch_wait) {
    EditSet set = {0};
    ck_assert(take(&set, 4, 6, "X"));
    ck_assert(!take(&set, 5, 8, "") && !take(&set, 6, 6, "Y") && !take(&set, 2, 4, "Y"));
    ck_assert(take(&set, 7, 7, "Y") && take(&set, 0, 1, ""));
    Buffer out = {0};
    edits_apply(&set, SLICE("0123456789"), &out);
    ASSERT_SLICE(buffer_slice(&out), "123X6Y789");
    buffer_free(&out);
    edits_free(&set);
}
END_TEST

START_TEST(a_file_that_changed_meanwhile_is_not_replaced) {
    char path[] = P_tmpdir "/citevet-XXXXXX";
    close(mkstemp(path));
    char *error = NULL;
    ck_assert(replace_file(path, SLICE("theirs"), &SLICE(""), &error));
    ck_assert(!replace_file(path, SLICE("ours"), &SLICE("their"), &error));
    ck_assert_ptr_nonnull(strstr(error, "changed"));
    free(error);
    ck_assert(replace_file(path, SLICE("ours"), &SLICE("theirs"), &error));
    unlink(path);
}
END_TEST

RUN_TESTS(patterns_match_as_in_gitignore, paths_are_made_relative,
          a_folded_table_ignores_only_the_case_of_letters, a_swap_is_one_edit,
          hidden_characters_are_spelt_out, a_position_does_not_depend_on_the_way_to_it,
          edits_that_overlap_or_touch_wait, a_file_that_changed_meanwhile_is_not_replaced)
