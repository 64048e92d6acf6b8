#include "works/title_words.h"

#include "base/utf8.h"
#include "value/word.h"
#include "works/british.h"

// In the order of Unicode, which has two sigmas.
static const char *const GREEK[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};
enum { SMALL_ALPHA = 0x3B1, LONGEST_WITH_GREEK = 12 };

static const struct {
    Slice word;
    Slice same;
} SYNONYMS[] = {
    {SLICE_INIT("one"), SLICE_INIT("1")},     {SLICE_INIT("two"), SLICE_INIT("2")},
    {SLICE_INIT("three"), SLICE_INIT("3")},   {SLICE_INIT("four"), SLICE_INIT("4")},
    {SLICE_INIT("five"), SLICE_INIT("5")},    {SLICE_INIT("six"), SLICE_INIT("6")},
    {SLICE_INIT("seven"), SLICE_INIT("7")},   {SLICE_INIT("eight"), SLICE_INIT("8")},
    {SLICE_INIT("nine"), SLICE_INIT("9")},    {SLICE_INIT("ten"), SLICE_INIT("10")},
    {SLICE_INIT("i"), SLICE_INIT("1")},       {SLICE_INIT("ii"), SLICE_INIT("2")},
    {SLICE_INIT("iii"), SLICE_INIT("3")},     {SLICE_INIT("iv"), SLICE_INIT("4")},
    {SLICE_INIT("vi"), SLICE_INIT("6")},      {SLICE_INIT("vii"), SLICE_INIT("7")},
    {SLICE_INIT("viii"), SLICE_INIT("8")},    {SLICE_INIT("ix"), SLICE_INIT("9")},
    {SLICE_INIT("versus"), SLICE_INIT("vs")}, {SLICE_INIT("and"), SLICE_INIT("")},
};

static Slice respelt(Slice word, WordPool *pool) {
    for (size_t i = 0; i < COUNT(SYNONYMS); i++) {
        if (slice_equals_name(word, SYNONYMS[i].word)) {
            return SYNONYMS[i].same;
        }
    }
    Buffer *out = &pool->scratch;
    out->size = 0;
    for (Slice rest = word; rest.size > 0;) {
        int32_t character = utf8_take(&rest);
        size_t greek = (size_t)(character - SMALL_ALPHA);
        if (greek < COUNT(GREEK) && word.size <= LONGEST_WITH_GREEK) {
            buffer_add_string(out, GREEK[greek]);
        } else if (character != UTF8_INVALID) {
            utf8_append(out, character);
        }
    }
    if (word.size > 4) {
        out->size = unify_spelling(out->data, out->size);
    }
    Slice spelt = buffer_slice(out);
    return slice_equals(spelt, word) ? word : arena_copy(&pool->arena, spelt);
}

Words title_words(Slice title, bool is_tex, WordPool *pool) {
    Words words = words_of(title, is_tex, pool);
    size_t kept = 0;
    for (size_t i = words.count > 1 && word_is_listed(words.items[0], "a an the"); i < words.count;
         i++) {
        words.items[kept] = respelt(words.items[i], pool);
        kept += words.items[kept].size > 0;
    }
    return words_part(words, 0, kept);
}

bool title_has_digit(Slice word) {
    for (size_t i = 0; i < word.size; i++) {
        if (is_digit(word.data[i])) {
            return true;
        }
    }
    return false;
}

bool title_word_is_symbol(Slice word) {
    for (size_t i = 0; i < COUNT(GREEK); i++) {
        if (slice_is(word, GREEK[i])) {
            return true;
        }
    }
    // The names are those of TeX commands and entities, which a database may leave in its text.
    return title_has_digit(word) ||
           (utf8_length(word) <= 2 &&
            !word_is_listed(word, "a an as at by in is it no of on or to up we")) ||
           word_is_listed(word, "sqrt frac times infty ell cdot leq geq rightarrow pm sim log sub "
                                "sup inf amp rm mathrm mathbb mathcal tilde hat bar circ deg");
}

static int count_listed(Words words, const char *list) {
    int count = 0;
    for (size_t i = 0; i < words.count; i++) {
        count += word_is_listed(words.items[i], list);
    }
    return count;
}

// Above zero for English, and below for another language in the Latin alphabet.
static int englishness(Words words) {
    return count_listed(words, "the of for with from on to by at is its using") -
           count_listed(words, "de du des la le les et une sur dans pour el los las del en y por "
                               "para con una da dos das em com na der die und von zur zum bei fur "
                               "uber eine im mit di dela nel per een het och av w z u");
}

bool titles_differ_in_language(Words a, Words b) {
    return words_are_in_other_script(a) != words_are_in_other_script(b) ||
           (englishness(a) < 0) != (englishness(b) < 0);
}
