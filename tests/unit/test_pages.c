#include "support.h"
#include "value/pages.h"

#include <stdio.h>

static PageRange first_item(const char *text) {
    Slice list = slice_of(text);
    PageRange range;
    ck_assert(pages_take(&list, &range));
    return range;
}

static PageExtent extent_of(const char *text) {
    PageRange range = first_item(text);
    return pages_extent(range.first, range.last);
}

START_TEST(a_range_is_cut_at_its_own_dash) {
    static const char *const CASES[][4] = {
        {"11--19", "", "11", "19"},
        {"pp. 11 – 19.", "pp. ", "11", "19"},
        {"Pages: 11{\\textendash}19", "Pages: ", "11", "19"},
        {"11\\,--\\,19", "", "11", "19"},
        {"II-39--II-48", "", "II-39", "II-48"},
        {"3-1-3-22", "", "3-1", "3-22"},
        {"14,169-14,240", "", "14,169", "14,240"},
        {"432-", "", "432", ""},
        {"2165-a-2166", "", "2165-a-2166", ""},
        {"P.309", "", "P.309", ""},
        {"PP 12", "", "PP 12", ""},
        {"PP11-19", "", "PP11", "19"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        PageRange range = first_item(CASES[i][0]);
        ASSERT_SLICE(range.label, CASES[i][1]);
        ASSERT_SLICE(range.first, CASES[i][2]);
        ASSERT_SLICE(range.last, CASES[i][3]);
    }
}
END_TEST

START_TEST(a_list_is_cut_at_commas_and_semicolons) {
    static const char *const ITEMS[] = {"68", "70--2", "1,204", "431", "456", "author reply 9"};
    Slice list = SLICE("68,70--2, 1,204, 431,456; author reply 9");
    PageRange range;
    for (size_t i = 0; i < COUNT(ITEMS); i++) {
        ck_assert(pages_take(&list, &range));
        ASSERT_SLICE(range.text, ITEMS[i]);
    }
    ck_assert(!pages_take(&list, &range));
}
END_TEST

START_TEST(pages_are_counted_only_if_numbered_alike) {
    static const struct {
        const char *text;
        PageOrder order;
        int64_t count;
    } CASES[] = {
        {"440--440", PAGES_IN_ORDER, 1},    {"1625-31", PAGES_IN_ORDER, 7},
        {"198-02", PAGES_IN_ORDER, 5},      {"S162--72", PAGES_IN_ORDER, 11},
        {"59:1--10", PAGES_IN_ORDER, 10},   {"vii-ix", PAGES_IN_ORDER, 3},
        {"436S--439S", PAGES_IN_ORDER, 4},  {"100001--109999", PAGES_IN_ORDER, 0},
        {"1234--567", PAGES_REVERSED, 0},   {"13:12--13:5", PAGES_REVERSED, 0},
        {"13:1--12:25", PAGES_REVERSED, 0}, {"14,169-13,240", PAGES_REVERSED, 0},
        {"S49--41", PAGES_REVERSED, 0},     {"xii--iv", PAGES_REVERSED, 0},
        {"xii--14", PAGES_UNRELATED, 0},    {"109b-109", PAGES_UNRELATED, 0},
        {"604.4-604", PAGES_UNRELATED, 0},  {"024101-1", PAGES_UNRELATED, 0},
        {"P3-1", PAGES_UNRELATED, 0},       {"12:9--13:2", PAGES_UNRELATED, 0},
        {"C-I", PAGES_UNRELATED, 0},        {"99999999999999999999-1", PAGES_UNRELATED, 0},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        PageExtent extent = extent_of(CASES[i].text);
        ck_assert_msg(extent.order == CASES[i].order && extent.count == CASES[i].count, "%s",
                      CASES[i].text);
    }
}
END_TEST

START_TEST(any_range_is_counted_and_its_mirror_is_reversed) {
    static const char *const PREFIXES[] = {"", "S", "e", "13:", "II."};
    static const char *const DASHES[] = {"-", "--", " - ", "–", "$-$"};
    uint64_t seed = 1;
    for (int round = 0; round < 5000; round++) {
        const char *prefix = PREFIXES[random_below(&seed, COUNT(PREFIXES))];
        const char *dash = DASHES[random_below(&seed, COUNT(DASHES))];
        size_t first = 1 + random_below(&seed, 20000);
        size_t length = 1 + random_below(&seed, 300);
        char text[64];
        snprintf(text, sizeof text, "%s%zu%s%s%zu", prefix, first, dash, prefix, first + length);
        ck_assert_msg(extent_of(text).count == (int64_t)length + 1, "%s", text);

        // An end with fewer digits may be a shortened one.
        if (snprintf(NULL, 0, "%zu", first) == snprintf(NULL, 0, "%zu", first + length)) {
            snprintf(text, sizeof text, "%s%zu%s%s%zu", prefix, first + length, dash, prefix,
                     first);
            ck_assert_msg(extent_of(text).order == PAGES_REVERSED, "%s", text);
        }
    }
}
END_TEST

START_TEST(an_end_shortened_as_medline_does_is_completed) {
    uint64_t seed = 2;
    for (int round = 0; round < 5000; round++) {
        size_t first = 10000 + random_below(&seed, 80000);
        size_t last = first + 1 + random_below(&seed, 150);
        char from[32];
        char to[32];
        snprintf(from, sizeof from, "%zu", first);
        snprintf(to, sizeof to, "%zu", last);
        size_t same = 0;
        while (from[same] == to[same]) {
            same++;
        }
        ck_assert_int_eq(pages_extent(slice_of(from), slice_of(to + same)).last, (int64_t)last);
    }
}
END_TEST

START_TEST(the_parts_of_any_item_follow_each_other_inside_it) {
    static const char *const PIECES[] = {"1", "09", "-", "–",  " ", ",", ";",   "pp.",
                                         "x", ":",  ".", "\\", "{", "$", "\xE2"};
    uint64_t seed = 3;
    for (int round = 0; round < 5000; round++) {
        char text[64];
        int size = 0;
        for (size_t count = 1 + random_below(&seed, 16); count > 0; count--) {
            size += snprintf(text + size, sizeof text - (size_t)size, "%s",
                             PIECES[random_below(&seed, COUNT(PIECES))]);
        }
        Slice list = {text, (size_t)size};
        for (PageRange range; pages_take(&list, &range);) {
            ck_assert_msg(slice_end(range.label) == range.first.data &&
                              slice_end(range.first) == range.dash.data &&
                              slice_end(range.dash) == range.last.data &&
                              slice_end(range.last) <= slice_end(range.text) &&
                              pages_extent(range.first, range.last).count >= 0,
                          "%s", text);
        }
    }
}
END_TEST

RUN_TESTS(a_range_is_cut_at_its_own_dash, a_list_is_cut_at_commas_and_semicolons,
          pages_are_counted_only_if_numbered_alike, any_range_is_counted_and_its_mirror_is_reversed,
          an_end_shortened_as_medline_does_is_completed,
          the_parts_of_any_item_follow_each_other_inside_it)
