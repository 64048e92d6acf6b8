#include "base/buffer.h"
#include "support.h"
#include "value/name.h"

START_TEST(lists_split_at_and) {
    static const char *const CASES[][2] = {
        {"", ""},
        {"Ilse Varga", "[Ilse Varga]"},
        {"Varga, I. AND\n Holm, P. and others", "[Varga, I.][Holm, P.][others]"},
        {"{Moss and Fern} and Sand Andersen", "[{Moss and Fern}][Sand Andersen]"},
        {"Varga and and Holm", "[Varga][][Holm]"},
        {"and Varga and", "[][Varga][]"},
        {"and", "[]"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Buffer out = {0};
        for (Slice list = slice_of(CASES[i][0]), name; names_take(&list, &name);) {
            buffer_format(&out, "[%.*s]", SLICE_PRINTF(name));
        }
        ASSERT_SLICE(buffer_slice(&out), CASES[i][1]);
        buffer_free(&out);
    }
}
END_TEST

START_TEST(names_have_four_parts) {
    static const char *const CASES[][5] = {
        {"Berg", "", "", "Berg", ""},
        {"Ilse M. Berg", "Ilse M.", "", "Berg", ""},
        {"Ilse van der Berg Holm", "Ilse", "van der", "Berg Holm", ""},
        {"I.~van~Berg", "I.", "van", "Berg", ""},
        {"ilse berg", "", "ilse", "berg", ""},
        {"Ilse {van} Berg", "Ilse {van}", "", "Berg", ""},
        {"Ilse {\\\"o}f Mu\\~noz", "Ilse", "{\\\"o}f", "Mu\\~noz", ""},
        {"{\\v S}{\\'a}ra {\\O}rn Berg", "{\\v S}{\\'a}ra {\\O}rn", "", "Berg", ""},
        {"Émile Ørn Berg", "Émile Ørn", "", "Berg", ""},
        {"Berg Holm, Ilse", "Ilse", "", "Berg Holm", ""},
        {"Van der Berg, Jr., Ilse", "Ilse", "Van der", "Berg", "Jr."},
        {"{Moss, Fern and Co.}", "", "", "{Moss, Fern and Co.}", ""},
        {"family=Berg, given = Ilse, prefix=van, useprefix=true", "Ilse", "van", "Berg", ""},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Name name = name_parse(slice_of(CASES[i][0]));
        ASSERT_SLICE(name.given, CASES[i][1]);
        ASSERT_SLICE(name.von, CASES[i][2]);
        ASSERT_SLICE(name.family, CASES[i][3]);
        ASSERT_SLICE(name.suffix, CASES[i][4]);
    }
}
END_TEST

START_TEST(every_way_to_write_a_name_gives_one_family) {
    static const char *const FORMS[] = {
        "Berg",
        "Ilse van Berg",
        "van Berg, Ilse",
        "Van Berg, Ilse",
        "Ilse Van Berg",
        "Berg IJ",
        "Berg I. J.",
        "van Berg IJ",
        "I.J.Berg",
        "I. J. Berg",
        "Ilse Berg Jr.",
        "Ilse Berg, Jr.",
        "Berg, Jr., Ilse",
        "family=Berg, given=Ilse",
    };
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        ASSERT_SLICE(name_family(slice_of(FORMS[i])), "Berg");
    }
    ASSERT_SLICE(name_family(SLICE("W. LI")), "LI");
    ASSERT_SLICE(name_family(SLICE("")), "");
}
END_TEST

RUN_TESTS(lists_split_at_and, names_have_four_parts, every_way_to_write_a_name_gives_one_family)
