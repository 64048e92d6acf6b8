#include "support.h"
#include "value/tex.h"

START_TEST(a_command_is_letters_or_one_other_character) {
    static const char *const CASES[][3] = {
        {"\\emph{a}", "emph", "{a}"}, {"\\\"uber", "\"", "uber"}, {"\\o 2", "o", " 2"},
        {"\\\\b", "\\", "b"},         {"\\ét", "é", "t"},         {"\\", "", ""},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Slice text = slice_of(CASES[i][0]);
        ASSERT_SLICE(tex_take_command(&text), CASES[i][1]);
        ASSERT_SLICE(text, CASES[i][2]);
    }
}
END_TEST

START_TEST(braces_count_as_they_do_in_bibtex) {
    static const char *const CASES[][3] = {
        {"{}a", "", "a"},
        {"{a{b}c}d", "a{b}c", "d"},
        {"{a\\}b}", "a\\", "b}"},
        {"{a{b}", "a{b}", ""},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Slice text = slice_of(CASES[i][0]);
        ASSERT_SLICE(tex_take_group(&text), CASES[i][1]);
        ASSERT_SLICE(text, CASES[i][2]);
    }
}
END_TEST

START_TEST(an_argument_is_a_group_or_stands_between_like_signs) {
    static const char *const CASES[][2] = {
        {"{a_b}{c}", "{c}"}, {"[p. 3]{a} b", " b"}, {"|a_b| c", " c"}, {"abc", "abc"}, {"", ""}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Slice text = slice_of(CASES[i][0]);
        tex_take_argument(&text);
        ASSERT_SLICE(text, CASES[i][1]);
    }
}
END_TEST

START_TEST(only_braces_around_everything_are_unwrapped) {
    static const char *const CASES[][2] = {
        {" {Moss} ", "Moss"}, {"{{ Moss }}", "Moss"}, {"{M}os{s}", "{M}os{s}"}, {"{}", ""}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        ASSERT_SLICE(tex_unwrap(slice_of(CASES[i][0])), CASES[i][1]);
    }
}
END_TEST

START_TEST(commands_are_known_by_what_they_do) {
    ck_assert_int_eq(tex_accent(SLICE("\"")), 0x308);
    ck_assert_int_eq(tex_accent(SLICE("c")), 0x327);
    ck_assert_int_eq(tex_accent(SLICE("o")), 0);
    ck_assert_int_eq(tex_symbol(SLICE("ss")), 0xDF);
    ck_assert_int_eq(tex_symbol(SLICE("alpha")), 0x3B1);
    ck_assert_int_eq(tex_symbol(SLICE("emph")), 0);
    ck_assert(tex_needs_math(SLICE("alpha")) && !tex_needs_math(SLICE("ss")));
    ck_assert(tex_is_silent(SLICE("it")) && !tex_is_silent(SLICE("ss")));
    ck_assert(tex_takes_verbatim(SLICE("nolinkurl")) && !tex_takes_verbatim(SLICE("emph")));
}
END_TEST

START_TEST(characters_are_spelt_for_text) {
    static const struct {
        int32_t character;
        const char *spelling;
    } CASES[] = {
        {'a', "a"},       {'&', "\\&"},       {0xA0, "~"},
        {0x2013, "--"},   {0xE9, "{\\'e}"},   {0xE7, "{\\c{c}}"},
        {0xDF, "{\\ss}"}, {0x82D4, "\u82D4"}, {0x3B1, "\\ensuremath{\\alpha}"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Buffer out = {0};
        tex_append_character(&out, CASES[i].character);
        ASSERT_SLICE(buffer_slice(&out), CASES[i].spelling);
        buffer_free(&out);
    }
}
END_TEST

RUN_TESTS(a_command_is_letters_or_one_other_character, braces_count_as_they_do_in_bibtex,
          an_argument_is_a_group_or_stands_between_like_signs,
          only_braces_around_everything_are_unwrapped, commands_are_known_by_what_they_do,
          characters_are_spelt_for_text)
