#include "support.h"
#include "value/date.h"

#include <stdio.h>
#include <time.h>

typedef bool Reader(Slice text, Period *period);

// `iso` is NULL for a text that must be refused.
static void assert_reads(Reader *read, const char *text, const char *iso) {
    Period period;
    bool was_read = read(slice_of(text), &period);
    ck_assert_msg(was_read == (iso != NULL), "%s", text);
    if (iso) {
        Buffer out = {0};
        period_append_iso(&out, &period);
        ASSERT_SLICE(buffer_slice(&out), iso);
        buffer_free(&out);
    }
}

START_TEST(edtf_is_read_as_biber_reads_it) {
    static const char *const ACCEPTED[] = {
        "2019",        "2001/",   "2001/..", "../2001", "/2001",
        "2001~/2005?", "2019%",   "199X",    "2019-XX", "2019-03-XX",
        "XXXX",        "2019-41", "-0044",   "Y17000",  "2019-03-07T10:20:30+02:00"};
    static const char *const REFUSED[] = {"2019-3-7",
                                          "2019/03/07",
                                          "20190307",
                                          "877",
                                          "2001-2005",
                                          "2019?-03",
                                          "2019-W10",
                                          "/",
                                          "",
                                          "[2001,2002]",
                                          "n.d.",
                                          "2019-03-07T10:20",
                                          "2019-03-07 10:20:30",
                                          "2019-03-07T10:20:30.5Z"};
    Period period;
    for (size_t i = 0; i < COUNT(ACCEPTED); i++) {
        ck_assert_msg(date_read_edtf(slice_of(ACCEPTED[i]), &period), "%s", ACCEPTED[i]);
    }
    for (size_t i = 0; i < COUNT(REFUSED); i++) {
        assert_reads(date_read_edtf, REFUSED[i], NULL);
    }
}
END_TEST

START_TEST(each_notation_has_its_own_gaps) {
    assert_reads(date_read_iso, "2017-04-07 15:04:22.409791", "2017-04-07");
    assert_reads(date_read_iso, "199X", NULL);
    assert_reads(date_read_slashed, "2018///Fall", "2018");
    assert_reads(date_read_slashed, "2018/07/00/", "2018-07");
    assert_reads(date_read_slashed, "2018/19", NULL);
    assert_reads(date_read_compact, "19960221015355.7", "1996-02-21");
    assert_reads(date_read_compact, "199602210153555.7", NULL);
    assert_reads(date_read_parts, "[ [\"2016\", 5],\n [2017] ]", "2016-05/2017");
    assert_reads(date_read_parts, "[[2016, null]]", "2016");
    assert_reads(date_read_parts, "[2016, 5]", NULL);
}
END_TEST

START_TEST(prose_is_read_only_if_it_can_mean_one_thing) {
    static const char *const CASES[][2] = {
        {"26.09.2013", "2013-09-26"},
        {"9/26/2013", "2013-09-26"},
        {"April 9th 2001", "2001-04-09"},
        {"24-26 May, 2002", "2002-05-24/2002-05-26"},
        {"2018 Jul-Sep", "2018-07/2018-09"},
        {"2001--2005", "2001/2005"},
        {"05.09.2013", NULL},
        {"2003/04", NULL},
        {"2019-05/06", NULL},
        {"2019, 12, 3", NULL},
        {"Dec-Jan 2019", NULL},
        {"2001 2005", NULL},
        {"20190007", NULL},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_reads(date_read_prose, CASES[i][0], CASES[i][1]);
    }
    Date date;
    ck_assert(date_read_ambiguous(SLICE("05.09.2013"), &date));
    ck_assert(date.day.number == 5 && date.month.number == 9 && date.year.number == 2013);
    ck_assert(!date_read_ambiguous(SLICE("26.09.2013"), &date));
}
END_TEST

START_TEST(a_month_of_another_language_is_not_misspelt) {
    static const char *const SOUND[] = {"February",  "Februar", "Januari",  "Oktober",  "Dezember",
                                        "Septembre", "Aprile",  "Augustus", "Desember", "Summer"};
    for (size_t i = 0; i < COUNT(SOUND); i++) {
        ck_assert_msg(!part_is_known(month_misspelt(slice_of(SOUND[i]))), "%s", SOUND[i]);
    }
    ck_assert_int_eq(month_misspelt(SLICE("Febuary")).number, 2);
    ck_assert_int_eq(month_misspelt(SLICE("janaury")).number, 1);
    ck_assert_int_eq(month_misspelt(SLICE("Septermber")).number, 9);
}
END_TEST

static struct tm day_at(int64_t number) {
    time_t seconds = number * 86400;
    struct tm day;
    ck_assert(gmtime_r(&seconds, &day) != NULL);
    return day;
}

START_TEST(the_calendar_agrees_with_the_c_library) {
    for (int64_t number = -26000; number < 48000; number++) {
        struct tm day = day_at(number);
        const Slice known = SLICE("1");
        Date date = {{known, day.tm_year + 1900}, {known, day.tm_mon + 1}, {known, day.tm_mday}};
        bool is_last = day_at(number + 1).tm_mday == 1;
        ck_assert(date_day_number(&date) == number &&
                  is_last == (day.tm_mday == days_in_month(date.year, date.month)));
    }
}
END_TEST

START_TEST(any_day_is_read_back_from_every_notation) {
    uint64_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        struct tm day = day_at((int64_t)random_below(&seed, 60000) - 35000);
        char iso[32];
        char text[64];
        strftime(iso, sizeof iso, "%Y-%m-%d", &day);
#define ASSERT_READ_BACK(read, form)                                                               \
    (strftime(text, sizeof text, form, &day), assert_reads(read, text, iso))
        ASSERT_READ_BACK(date_read_edtf, "%Y-%m-%dT%H:%M:%SZ");
        ASSERT_READ_BACK(date_read_slashed, "%Y/%m/%d/");
        ASSERT_READ_BACK(date_read_compact, "%Y%m%d%H%M%S.0");
        ASSERT_READ_BACK(date_read_parts, "[[%Y,%m,%e]]");
        ASSERT_READ_BACK(date_read_prose, "%B %e, %Y");
        ASSERT_READ_BACK(date_read_prose, "%d-%b-%Y");
        ASSERT_READ_BACK(date_read_prose, "%Y.%m.%d");
#undef ASSERT_READ_BACK
    }
}
END_TEST

RUN_TESTS(edtf_is_read_as_biber_reads_it, each_notation_has_its_own_gaps,
          prose_is_read_only_if_it_can_mean_one_thing, a_month_of_another_language_is_not_misspelt,
          the_calendar_agrees_with_the_c_library, any_day_is_read_back_from_every_notation)
