#include "support.h"
#include "value/doi.h"

START_TEST(what_stands_in_front_is_split_off) {
    static const struct {
        const char *text;
        DoiForm form;
        const char *front;
    } CASES[] = {
        {"10.5555/moss", DOI_BARE, ""},
        {"doi:10.5555/moss", DOI_LABELLED, "doi:"},
        {"DOI 10.5555/moss", DOI_LABELLED, "DOI "},
        {"info:doi/10.5555/moss", DOI_LABELLED, "info:doi/"},
        {"https://doi.org/10.5555/moss", DOI_LINK, "https://doi.org/"},
        {"http://dx.doi.org/doi:10.5555/moss", DOI_LINK, "http://dx.doi.org/doi:"},
        {"https://doi-org.proxy.example.org/10.5555/moss", DOI_OTHER_LINK,
         "https://doi-org.proxy.example.org/"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        WrittenDoi doi = doi_split(slice_of(CASES[i].text));
        ck_assert_msg(doi.form == CASES[i].form, "%s", CASES[i].text);
        ASSERT_SLICE(doi.front, CASES[i].front);
        ASSERT_SLICE(doi.name, "10.5555/moss");
    }
}
END_TEST

START_TEST(a_name_has_a_prefix_and_a_suffix) {
    static const struct {
        const char *name;
        DoiSyntax syntax;
    } CASES[] = {
        {"10.5555/moss", DOI_WELL_FORMED},
        {"10.1000.10/a/b", DOI_WELL_FORMED},
        {"10.5555/(SICI)1-2(199)3:4<5::AID-X>3.0.CO;2-#", DOI_WELL_FORMED},
        {"10/abc12", DOI_WELL_FORMED},
        {"", DOI_NO_PREFIX},
        {"11.5555/moss", DOI_NO_PREFIX},
        {"10.5555/", DOI_NO_SUFFIX},
        {"10.5555/old moss", DOI_HAS_SPACE},
        {"10.5555/a; 10.5555/b", DOI_SEVERAL},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        ck_assert_msg(doi_syntax(slice_of(CASES[i].name)) == CASES[i].syntax, "%s", CASES[i].name);
    }
}
END_TEST

START_TEST(damage_is_named_and_mended) {
    static const struct {
        const char *name;
        unsigned doubts;
        const char *mended;
    } CASES[] = {
        {"10.5555/a(1)b", 0, "10.5555/a(1)b"},
        {"10.5555/a\u2010b", DOUBT_HYPHEN, "10.5555/a-b"},
        {"10.5555/a\u2013b", DOUBT_DASH, "10.5555/a-b"},
        {"10.5555/a&lt;b&gt;", DOUBT_ENTITY, "10.5555/a<b>"},
        {"10.5555/a%2Fb", DOUBT_PERCENT, "10.5555/a/b"},
        {"10.5555/10.5555/a", DOUBT_PREFIX_TWICE, "10.5555/a"},
        {"10.5555/a.", DOUBT_FINAL_STOP, "10.5555/a"},
        {"10.5555/a1/abstract", DOUBT_PAGE_NAME, "10.5555/a1"},
        {"10.5555/a(1", DOUBT_BRACKET, "10.5555/a(1"},
        {"10.55/a", DOUBT_SHORT_PREFIX, "10.55/a"},
    };
    for (size_t i = 0; i < COUNT(CASES); i++) {
        Buffer mended = {0};
        Slice name = slice_of(CASES[i].name);
        ck_assert_msg(doi_doubts(name, &mended) == CASES[i].doubts, "%s", CASES[i].name);
        ASSERT_SLICE(buffer_slice(&mended), CASES[i].mended);
        buffer_free(&mended);
    }
}
END_TEST

START_TEST(spellings_of_one_doi_compare_equal) {
    static const char *const SPELLINGS[] = {
        "10.5555/Moss_7",  "doi:10.5555/MOSS_7", "https://doi.org/10.5555%2Fmoss_7",
        "10.5555/moss_7.", "10.5555/moss{\\_}7",
    };
    for (size_t i = 0; i < COUNT(SPELLINGS); i++) {
        Buffer out = {0};
        ck_assert(doi_comparable(slice_of(SPELLINGS[i]), &out));
        ASSERT_SLICE(buffer_slice(&out), "10.5555/moss_7");
        buffer_free(&out);
    }
    Buffer none = {0};
    ck_assert(!doi_comparable(SLICE("moss"), &none) && none.size == 0);
    buffer_free(&none);
}
END_TEST

START_TEST(a_doi_is_found_in_prose) {
    ASSERT_SLICE(doi_find(SLICE("Bog Letters 7, doi:10.5555/moss.7.")), "10.5555/moss.7");
    ASSERT_SLICE(doi_find(SLICE("(see 10.5555/a(1)b), p. 3")), "10.5555/a(1)b");
    ASSERT_SLICE(doi_find(SLICE("grew by 10.5/year")), "");
}
END_TEST

// The checks skip a plain DOI, so the longer way must have nothing to say of one.
START_TEST(a_plain_doi_has_no_fault) {
    static const char *const PARTS[] = {"a",   "7",  ".", "/",     "(",        ")",   "-",    " ",
                                        "%2F", "\\", ";", "&amp;", "10.5555/", "pdf", "full", "<"};
    uint64_t seed = 1;
    size_t plain = 0;
    for (size_t round = 0; round < 20000; round++) {
        Buffer text = {0};
        buffer_add_string(&text, "10.5555/");
        for (size_t i = random_below(&seed, 6); i > 0; i--) {
            buffer_add_string(&text, PARTS[random_below(&seed, COUNT(PARTS))]);
        }
        Slice name = buffer_slice(&text);
        if (doi_is_plain(name)) {
            plain++;
            ck_assert_msg(doi_syntax(name) == DOI_WELL_FORMED && doi_doubts(name, NULL) == 0, "%s",
                          buffer_string(&text));
        }
        buffer_free(&text);
    }
    ck_assert_uint_gt(plain, 500);
}
END_TEST

RUN_TESTS(what_stands_in_front_is_split_off, a_name_has_a_prefix_and_a_suffix,
          damage_is_named_and_mended, spellings_of_one_doi_compare_equal, a_doi_is_found_in_prose,
          a_plain_doi_has_no_fault)
