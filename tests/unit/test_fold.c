#include "support.h"
#include "value/fold.h"

static void assert_folds(const char *const (*cases)[2], size_t count, bool is_tex) {
    for (size_t i = 0; i < count; i++) {
        Buffer out = {0};
        fold_text(slice_of(cases[i][0]), is_tex, &out);
        ASSERT_SLICE(buffer_slice(&out), cases[i][1]);
        buffer_free(&out);
    }
}

START_TEST(plain_text_keeps_its_letters_and_digits) {
    static const char *const CASES[][2] = {
        {"", ""},
        {" -- ", ""},
        {"  Moss, on OLD walls: part 2. ", "moss on old walls part 2"},
        {"Über die Größe", "uber die grosse"},
        {"U\u0308ber", "uber"},
        {"Łódź, Ærø", "lodz aero"},
        {"O’Neil–Holm", "o neil holm"},
        {"ﬁeld of CO₂", "field of co2"},
        {"Bryo\u00ADphyte™ beds", "bryophyte beds"},
        {"МОХ 苔", "мох 苔"},
        {"काई", "काई"},
        {"<i>Bryum</i> &amp; CO<sub>2</sub>", "bryum co2"},
        {"M&amp;uuml;ller &#233;t&#xE9;", "muller ete"},
        {"List<T> if a<b", "list t if a b"},
        {"M\xFCller", "mller"},
    };
    assert_folds(CASES, COUNT(CASES), false);
}
END_TEST

START_TEST(tex_folds_as_what_it_prints) {
    static const char *const CASES[][2] = {
        {"{\\\"U}ber die Gr\\\"o\\ss e", "uber die grosse"},
        {"{\\L}{\\'{o}}d\\'z", "lodz"},
        {"Fran\\c cois Ka\\\"{\\i}ra", "francois kaira"},
        {"{G}uided~{DNA}---a \\emph{survey}", "guided dna a survey"},
        {"{\\em Bryum} \\& $CO_2$", "bryum co2"},
        {"$\\beta$-diversity", "β diversity"},
        {"\\LaTeX{} and \\TeX", "latex and tex"},
        {"{\\noopsort{b}}Moss\\-beds", "mossbeds"},
        {"\\href{https://example.org}{Moss}\\", "moss"},
    };
    assert_folds(CASES, COUNT(CASES), true);
}
END_TEST

START_TEST(folding_appends) {
    Buffer out = {0};
    buffer_add_string(&out, "Kept ");
    fold_text(SLICE("?"), false, &out);
    fold_text(SLICE("Moss."), false, &out);
    fold_letters(SLICE("Multi-layer é "), false, &out);
    ASSERT_SLICE(buffer_slice(&out), "Kept mossmultilayere");
    buffer_free(&out);
}
END_TEST

RUN_TESTS(plain_text_keeps_its_letters_and_digits, tex_folds_as_what_it_prints, folding_appends)
