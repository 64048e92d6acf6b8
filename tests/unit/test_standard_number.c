#include "base/buffer.h"
#include "support.h"
#include "value/standard_number.h"

static Number number_of(const char *text) {
    Slice list = slice_of(text);
    Number number;
    ck_assert_msg(number_take(&list, &number), "no number in %s", text);
    return number;
}

START_TEST(numbers_are_found_among_labels_and_each_other) {
    static const char *const CASES[][2] = {
        {"", ""},
        {"0-306-40615-2", "[0306406152]"},
        {"ISBN-13: 978 0 306 40615 7", "[9780306406157]"},
        {"0317-8471 (Print) 0378-5955 (Linking)", "[03178471][03785955]"},
        {"9780306406157 0306406152", "[9780306406157][0306406152]"},
        {"080442957x (v. 2, 1999)", "[080442957X]"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Buffer out = {0};
        Number number;
        for (Slice list = slice_of(CASES[i][0]); number_take(&list, &number);) {
            buffer_format(&out, "[%s]", number.digits);
        }
        ASSERT_SLICE(buffer_slice(&out), CASES[i][1]);
        buffer_free(&out);
    }
}
END_TEST

START_TEST(size_and_prefix_give_the_kind) {
    static const struct {
        const char *text;
        NumberKind kind;
        char check_digit;
    } CASES[] = {
        {"0317-8470", NUMBER_ISSN, '1'},         {"2434-561X", NUMBER_ISSN, 'X'},
        {"0-306-40615-0", NUMBER_ISBN, '2'},     {"978-0-306-40615-0", NUMBER_ISBN, '7'},
        {"979-10-90636-07-1", NUMBER_ISBN, '1'}, {"979-0-2600-0043-8", NUMBER_ISMN, '8'},
        {"030640615", NUMBER_NONE, '\0'},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Number number = number_of(CASES[i].text);
        ck_assert_msg(number_kind(&number) == CASES[i].kind, "%s", CASES[i].text);
        ck_assert_msg(number_check_digit(&number) == CASES[i].check_digit, "%s", CASES[i].text);
    }
}
END_TEST

START_TEST(slips_of_the_hand_and_of_spreadsheets_are_noted) {
    ck_assert(number_of("0317\u20138471").has_odd_gap);
    ck_assert(!number_of("0317-8471").has_odd_gap);
    ck_assert_int_eq(number_of("0-3O6-40615-2").stray, 'O');
    Number short_one = number_of("306406152");
    ck_assert(number_lost_zeros(&short_one, ISBN10_SIZE));
    Number cut = number_of("9780306406");
    ck_assert(number_starts_as_long_isbn(&cut));
    ck_assert(issn_is_plain(SLICE("0317-8471")) && !issn_is_plain(SLICE("0317-8472")));
}
END_TEST

START_TEST(hyphens_follow_the_ranges) {
    static const char *const RIGHT[] = {"0317-8471", "0-306-40615-2", "978-3-16-148410-0",
                                        "979-10-90636-07-1", "99921-58-10-7"};
    for (size_t i = 0; i < COUNT(RIGHT); i++) {
        Number written = number_of(RIGHT[i]);
        Number bare = number_of(written.digits);
        char out[HYPHENATED_ROOM];
        ck_assert(number_hyphenate(&bare, out));
        ck_assert_str_eq(out, RIGHT[i]);
    }
}
END_TEST

START_TEST(any_one_wrong_digit_is_caught) {
    static const char *const FORMS[] = {"00000000", "0000000000", "9780000000000"};
    uint64_t seed = 1;
    for (size_t round = 0; round < 3000; round++) {
        char text[ISBN13_SIZE + 1] = {0};
        size_t size = strlen(FORMS[round % 3]);
        memcpy(text, FORMS[round % 3], size);
        for (size_t i = 3; i < size; i++) {
            text[i] = (char)('0' + random_below(&seed, 10));
        }
        Number number = number_of(text);
        text[size - 1] = number_check_digit(&number);
        number = number_of(text);
        ck_assert_msg(number_is_valid(&number), "%s", text);

        size_t at = random_below(&seed, size - 1);
        text[at] = (char)('0' + ((size_t)(text[at] - '0') + 1 + random_below(&seed, 9)) % 10);
        number = number_of(text);
        ck_assert_msg(!number_is_valid(&number), "%s", text);
    }
}
END_TEST

RUN_TESTS(numbers_are_found_among_labels_and_each_other, size_and_prefix_give_the_kind,
          slips_of_the_hand_and_of_spreadsheets_are_noted, hyphens_follow_the_ranges,
          any_one_wrong_digit_is_caught)
