#include "works/title_words.h"

#include "base/utf8.h"
#include "value/word.h"
#include "works/british.h"

// In the order of Unicode, which has two sigmas.
static const char *const GREEK[] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};
enum { SMALL_ALPHA = 0x3B1, LONGEST_SYMBOL = 6 }; // in bytes

static const struct {
    Slice word;
    Slice same;
} SYNONYMS[] = {
    {SLICE_INIT("one"), SLICE_INIT("1")},      {SLICE_INIT("two"), SLICE_INIT("2")},
    {SLICE_INIT("three"), SLICE_INIT("3")},    {SLICE_INIT("four"), SLICE_INIT("4")},
    {SLICE_INIT("five"), SLICE_INIT("5")},     {SLICE_INIT("six"), SLICE_INIT("6")},
    {SLICE_INIT("seven"), SLICE_INIT("7")},    {SLICE_INIT("eight"), SLICE_INIT("8")},
    {SLICE_INIT("nine"), SLICE_INIT("9")},     {SLICE_INIT("ten"), SLICE_INIT("10")},
    {SLICE_INIT("i"), SLICE_INIT("1")},        {SLICE_INIT("ii"), SLICE_INIT("2")},
    {SLICE_INIT("iii"), SLICE_INIT("3")},      {SLICE_INIT("iv"), SLICE_INIT("4")},
    {SLICE_INIT("vi"), SLICE_INIT("6")},       {SLICE_INIT("vii"), SLICE_INIT("7")},
    {SLICE_INIT("viii"), SLICE_INIT("8")},     {SLICE_INIT("ix"), SLICE_INIT("9")},
    {SLICE_INIT("first"), SLICE_INIT("1")},    {SLICE_INIT("second"), SLICE_INIT("2")},
    {SLICE_INIT("third"), SLICE_INIT("3")},    {SLICE_INIT("fourth"), SLICE_INIT("4")},
    {SLICE_INIT("fifth"), SLICE_INIT("5")},    {SLICE_INIT("varepsilon"), SLICE_INIT("epsilon")},
    {SLICE_INIT("varphi"), SLICE_INIT("phi")}, {SLICE_INIT("versus"), SLICE_INIT("vs")},
    {SLICE_INIT("and"), SLICE_INIT("")},
};

static Slice synonym_of(Slice word) {
    for (size_t i = 0; i < COUNT(SYNONYMS); i++) {
        if (slice_equals_name(word, SYNONYMS[i].word)) {
            return SYNONYMS[i].same;
        }
    }
    return word;
}

static const char *greek_name(Slice *text) {
    size_t index = (size_t)(utf8_take(text) - SMALL_ALPHA);
    return index < COUNT(GREEK) ? GREEK[index] : NULL;
}

// Moves a number, a Greek letter's name or a run of other letters out of a word.
static Slice take_piece(Slice *word) {
    if (is_digit(word->data[0])) {
        return slice_take_while(word, is_digit);
    }
    Slice start = *word;
    const char *greek = greek_name(word);
    for (Slice rest = *word;
         !greek && rest.size > 0 && !is_digit(rest.data[0]) && !greek_name(&rest);) {
        *word = rest;
    }
    return greek ? slice_of(greek) : slice_head(start, start.size - word->size);
}

static bool is_in_greek(Words words) {
    size_t count = 0;
    for (size_t i = 0; i < words.count; i++) {
        Slice word = words.items[i];
        count += word.size > LONGEST_SYMBOL && greek_name(&word);
    }
    return count * 3 > words.count;
}

Words title_words(Slice title, bool is_tex, WordPool *pool) {
    Words words = words_of(title, is_tex, pool);
    if (is_in_greek(words)) {
        return words;
    }
    Words pieces = {arena_allocate(&pool->arena, MOST_WORDS * sizeof(Slice)), 0};
    for (size_t i = words.count > 1 && word_is_listed(words.items[0], "a an the"); i < words.count;
         i++) {
        for (Slice word = words.items[i]; word.size > 0 && pieces.count < MOST_WORDS;) {
            pieces.items[pieces.count] = synonym_of(take_piece(&word));
            pieces.count += pieces.items[pieces.count].size > 0;
        }
    }
    return pieces;
}

// It is dropped as a word, but may have run into its neighbours.
static size_t without_and(char *letters, size_t size) {
    size_t kept = 0;
    for (size_t i = 0; i < size; i++) {
        letters[kept++] = letters[i];
        kept -= slice_ends((Slice){letters, kept}, "and") ? strlen("and") : 0;
    }
    return kept;
}

Slice title_letters(Words words, WordPool *pool) {
    Buffer *letters = &pool->scratch;
    letters->size = 0;
    for (size_t i = 0; i < words.count; i++) {
        buffer_add(letters, words.items[i]);
    }
    letters->size = without_and(letters->data, letters->size);
    unify_spelling(letters);
    return arena_copy(&pool->arena, buffer_slice(letters));
}

bool title_word_is_symbol(Slice word) {
    for (size_t i = 0; i < COUNT(GREEK); i++) {
        if (slice_is(word, GREEK[i])) {
            return true;
        }
    }
    // The names are those of signs, and of TeX commands and entities that a database may leave in.
    return is_digit(word.data[0]) ||
           (utf8_length(word) <= 2 &&
            !word_is_listed(word, "a an as at by in is it no of on or to up we")) ||
           word_is_listed(word,
                          "sqrt frac times infty ell cdot leq geq rightarrow pm sim log sub "
                          "sup inf amp rm mathrm mathbb mathcal tilde hat bar circ deg degree "
                          "degrees percent plus minus prime");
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
