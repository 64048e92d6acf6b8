#include "base/buffer.h"
#include "support.h"
#include "value/people.h"

START_TEST(et_al_is_found_only_at_the_end_of_a_name) {
    static const char *const CASES[][2] = {
        {"Ilse Varga et al.", "et al."},
        {"Varga, I. {et al.}", "{et al.}"},
        {"Varga et~al", "et~al"},
        {"Varga \\emph{et al.}", "\\emph{et al.}"},
        {"Janet Al", ""},
        {"Ilse Metal", ""},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        ASSERT_SLICE(people_et_al(slice_of(CASES[i][0])), CASES[i][1]);
    }
}
END_TEST

START_TEST(runs_end_at_semicolons_and_ampersands) {
    static const char *const CASES[][2] = {
        {"Varga, I.", "[Varga, I.|]"},
        {"Varga, I.; Holm, P.", "[Varga, I.|; ][Holm, P.|]"},
        {"Varga, I., \\& Holm, P.", "[Varga, I.|, \\& ][Holm, P.|]"},
        {"{Moss; Fern}", "[{Moss; Fern}|]"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Buffer out = {0};
        for (Slice text = slice_of(CASES[i][0]), joint; text.size > 0;) {
            Slice run = people_take_run(&text, &joint);
            buffer_format(&out, "[%.*s|%.*s]", SLICE_PRINTF(run), SLICE_PRINTF(joint));
        }
        ASSERT_SLICE(buffer_slice(&out), CASES[i][1]);
        buffer_free(&out);
    }
}
END_TEST

START_TEST(commas_tell_how_many_people_there_are) {
    static const struct {
        const char *run;
        Commas commas;
    } CASES[] = {
        {"Ilse Berg", COMMAS_FIT},
        {"van der Berg, Ilse M.", COMMAS_FIT},
        {"Berg, Jr., Ilse", COMMAS_FIT},
        {"{Moss, Fern, Peat and Co}", COMMAS_FIT},
        {"I. Berg, P. Holm", COMMAS_TWO},
        {"Berg I., Holm P.", COMMAS_TWO_INVERTED},
        {"Tam Okoro, Wei Holm", COMMAS_TWO_IN_FULL},
        {"I. Berg, P. Holm, T. Okoro", COMMAS_PART},
        {"Berg, I., Holm, P.", COMMAS_PAIR},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        ck_assert_msg(people_commas(slice_of(CASES[i].run)) == CASES[i].commas, "%s", CASES[i].run);
    }
}
END_TEST

START_TEST(a_comma_or_initials_show_one_person) {
    ck_assert(people_is_plainly_one(SLICE("Berg, Ilse")));
    ck_assert(people_is_plainly_one(SLICE("I. M. Berg")));
    ck_assert(!people_is_plainly_one(SLICE("Peat Board")));
    ck_assert(!people_is_plainly_one(SLICE("I. Berg, P. Holm")));
}
END_TEST

START_TEST(other_words_for_and_are_found) {
    static const char *const CASES[][2] = {
        {"I. Berg und P. Holm", " und "}, {"I. Berg adn P. Holm", " adn "},
        {"I. Berg / P. Holm", " / "},     {"Sigmund Sandberg", ""},
        {"{Moos und Farn}", ""},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        ASSERT_SLICE(people_false_and(slice_of(CASES[i][0])), CASES[i][1]);
    }
}
END_TEST

RUN_TESTS(et_al_is_found_only_at_the_end_of_a_name, runs_end_at_semicolons_and_ampersands,
          commas_tell_how_many_people_there_are, a_comma_or_initials_show_one_person,
          other_words_for_and_are_found)
