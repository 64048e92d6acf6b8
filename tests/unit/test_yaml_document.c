#include "parse/yaml/document.h"
#include "support.h"

START_TEST(values_are_decoded_in_every_style) {
    static const char *const CASES[][2] = {
        {"a: M\xC3\xBCller # c", "M\xC3\xBCller"},
        {"\xC3\xA9\xC3\xA9: \xE2\x82\xAC\r\na: one\r\n  tw\xC3\xB6\r\n\r\n  three\r\n",
         "one tw\xC3\xB6\nthree"},
        {"a: 'it''s \xC3\xA9'", "it's \xC3\xA9"},
        {"a: \"\\u00e9\\x20\xC3\xA9\\\n   b\n  \\tc\\\\\\\"\"", "\xC3\xA9 \xC3\xA9"
                                                                "b \tc\\\""},
        {"a: >- # c\n  \xC3\xA9\n  # b\n\nb: c", "\xC3\xA9 # b"},
        {"a: |\n\n  one\n   two\n", "one\n two"},
        {"a: &x !!str # c\n  1.10", "1.10"},
        {"b: &x \xC3\xA9\na: *x", "\xC3\xA9"},
        {"\xEF\xBB\xBF{a: M\xFCller}", "M\xFCller"},
        {"a:", ""},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        YamlFile file = yaml_load(slice_of(CASES[i][0]), &arena);
        ck_assert_msg(!file.fault && !file.refusal && !file.control, "%s", CASES[i][0]);
        ASSERT_SLICE(yaml_member(file.first, "a")->value, CASES[i][1]);
    }
    arena_free(&arena);
}
END_TEST

START_TEST(a_node_knows_its_source) {
    Arena arena = {0};
    const YamlNode *top =
        yaml_load(SLICE("a: &x [\xC3\xA9, 'b'] # c\nb: &y\n- c: d\n  e: f\n\n# g\n"), &arena).first;
    ASSERT_SLICE(yaml_member(top, "a")->source, "[\xC3\xA9, 'b']");
    ASSERT_SLICE(yaml_member(top, "a")->first->next->source, "'b'");
    ASSERT_SLICE(yaml_member(top, "b")->source, "- c: d\n  e: f");
    ASSERT_SLICE(yaml_member(top, "b")->first->source, "c: d\n  e: f");
    ck_assert_ptr_null(yaml_member(top, "c"));
    arena_free(&arena);
}
END_TEST

START_TEST(what_comes_before_a_fault_is_kept) {
    Arena arena = {0};
    YamlFile file = yaml_load(SLICE("a: b\nc: &x [*x]\n"), &arena);
    ASSERT_SLICE(file.fault_source, "*x");
    ck_assert(file.first->is_unfinished);
    ASSERT_SLICE(yaml_member(file.first, "a")->value, "b");
    arena_free(&arena);
}
END_TEST

RUN_TESTS(values_are_decoded_in_every_style, a_node_knows_its_source,
          what_comes_before_a_fault_is_kept)
