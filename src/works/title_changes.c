#include "works/title_changes.h"

#include "base/nearest.h"
#include "value/word.h"
#include "works/title_words.h"

enum { SHORTEST_MISSPELT = 5, SHORTEST_TWICE_MISSPELT = 10 };

// The words of two titles between those that both have.
typedef struct {
    Words a;
    Words b;
} Gap;

// "Erratum to", "The authors reply"; but not a subtitle that has such a word in its middle.
static bool names_a_response(Words words) {
    enum { LONGEST_HEADING = 3 };
    static const char HEADINGS[] = "erratum errata corrigendum correction addendum reply response "
                                   "rejoinder comment comments commentary retraction re";
    for (size_t i = 0; i < smaller(words.count, LONGEST_HEADING); i++) {
        if (word_is_listed(words.items[i], HEADINGS)) {
            return true;
        }
    }
    return false;
}

static bool is_number(Words words) {
    return words.count == 1 && is_digit(words.items[0].data[0]);
}

static bool is_one_letter(Words words) {
    return words.count == 1 && words.items[0].size == 1 && is_letter(words.items[0].data[0]);
}

// "Am" for americium, or "C" for carbon.
static bool has_short_form(Words words, Slice word) {
    bool has_latin_symbol = word_is_listed(
        word, "antimony copper gold iron lead mercury potassium silver sodium tin tungsten");
    for (size_t i = 0; i < words.count; i++) {
        Slice brief = words.items[i];
        if (brief.size <= 2 && title_word_is_symbol(brief) &&
            (has_latin_symbol || word_abbreviates(brief, word))) {
            return true;
        }
    }
    return false;
}

static bool has_symbol(Words words) {
    for (size_t i = 0; i < words.count; i++) {
        if (title_word_is_symbol(words.items[i])) {
            return true;
        }
    }
    return false;
}

// Without symbols, and without what is a symbol in the other title.
static Words prose_of(Words words, Words other, WordPool *pool) {
    Words prose = {arena_allocate(&pool->arena, words.count * sizeof(Slice)), 0};
    bool is_in_formula = has_symbol(words) || has_symbol(other); // so "a" is no article
    for (size_t i = 0; i < words.count; i++) {
        Slice word = words.items[i];
        if (!title_word_is_symbol(word) && !has_short_form(other, word) &&
            !(word.size == 1 && is_in_formula)) {
            prose.items[prose.count++] = word;
        }
    }
    return prose;
}

static bool differ_by_a_trade_mark(Slice a, Slice b) {
    Slice shorter = a.size < b.size ? a : b;
    Slice longer = a.size < b.size ? b : a;
    return slice_equals(slice_head(longer, shorter.size), shorter) &&
           slice_is(slice_from(longer, shorter.size), "tm");
}

// "Zn-nat" is "natZn".
static bool are_anagrams(Slice a, Slice b) {
    int counts[256] = {0};
    for (size_t i = 0; i < a.size; i++) {
        counts[(unsigned char)a.data[i]]++;
    }
    for (size_t i = 0; i < b.size; i++) {
        if (--counts[(unsigned char)b.data[i]] < 0) {
            return false;
        }
    }
    return a.size == b.size;
}

// Beside a formula, so short a word is a unit or a subscript.
static bool is_label(Words words) {
    return words.count == 1 && words.items[0].size == 3 &&
           !word_is_listed(words.items[0],
                           "all are but for how its low new non not old the via why");
}

// Before a number, "to" may be written as a dash, and "part" left out.
static Words without_joining_words(Words words, WordPool *pool) {
    Words rest = {arena_allocate(&pool->arena, words.count * sizeof(Slice)), 0};
    for (size_t i = 0; i < words.count; i++) {
        if (i + 1 == words.count || !is_digit(words.items[i + 1].data[0]) ||
            !word_is_listed(words.items[i], "to part")) {
            rest.items[rest.count++] = words.items[i];
        }
    }
    return rest;
}

static Words copy_of(Words words, WordPool *pool) {
    Words copy = {arena_allocate(&pool->arena, words.count * sizeof(Slice)), words.count};
    memcpy(copy.items, words.items, words.count * sizeof(Slice));
    return copy;
}

// The order of symbols is free: "11B" is "B-11".
static Gap without_shared_symbols(Gap gap, WordPool *pool) {
    Gap rest = {copy_of(gap.a, pool), copy_of(gap.b, pool)};
    rest.a.count = 0;
    for (size_t i = 0; i < gap.a.count; i++) {
        size_t j =
            gap.a.items[i].size == 1 || title_word_is_symbol(gap.a.items[i]) ? 0 : rest.b.count;
        while (j < rest.b.count && !slice_equals(rest.b.items[j], gap.a.items[i])) {
            j++;
        }
        if (j < rest.b.count) {
            memmove(rest.b.items + j, rest.b.items + j + 1, (--rest.b.count - j) * sizeof(Slice));
        } else {
            rest.a.items[rest.a.count++] = gap.a.items[i];
        }
    }
    return rest;
}

// Without each e that may stand for an umlaut: "Schroedinger" is "Schrödinger".
static Slice without_umlaut_letters(Words words, WordPool *pool) {
    Slice letters = words_joined(words, pool);
    char *kept = arena_allocate(&pool->arena, letters.size);
    size_t count = 0;
    for (size_t i = 0; i < letters.size; i++) {
        char before = slice_at(letters, i - 1);
        kept[count] = letters.data[i];
        count += !(letters.data[i] == 'e' && before != '\0' && strchr("aou", before));
    }
    return (Slice){kept, count};
}

static void count_gap(TitleChanges *found, Gap gap, WordPool *pool) {
    if (slice_equals(title_letters(gap.a, pool), title_letters(gap.b, pool))) {
        return;
    }
    bool is_formula = has_symbol(gap.a) || has_symbol(gap.b);
    if (is_formula && are_anagrams(title_letters(gap.a, pool), title_letters(gap.b, pool)) &&
        !(is_number(gap.a) && is_number(gap.b))) {
        return;
    }
    gap = (Gap){without_joining_words(gap.a, pool), without_joining_words(gap.b, pool)};
    gap = without_shared_symbols(gap, pool);
    if (gap.a.count == 0 || gap.b.count == 0) {
        found->is_response |= names_a_response(gap.a.count > 0 ? gap.a : gap.b);
    }
    if ((is_number(gap.a) && is_number(gap.b)) || (is_one_letter(gap.a) && is_one_letter(gap.b))) {
        found->changes++;
        found->differs_in_number = true;
        return;
    }
    Gap prose = {prose_of(gap.a, gap.b, pool), prose_of(gap.b, gap.a, pool)};
    Slice a = title_letters(prose.a, pool);
    Slice b = title_letters(prose.b, pool);
    if (slice_equals(a, b) || differ_by_a_trade_mark(a, b) ||
        slice_equals(without_umlaut_letters(prose.a, pool),
                     without_umlaut_letters(prose.b, pool)) ||
        (is_formula && (a.size == 0 || b.size == 0) && is_label(a.size > 0 ? prose.a : prose.b))) {
        return;
    }
    size_t shorter = smaller(a.size, b.size);
    size_t slips = shorter >= SHORTEST_TWICE_MISSPELT ? 2 : shorter >= SHORTEST_MISSPELT ? 1 : 0;
    if (slips > 0 && edit_distance(a, b, slips) <= slips) {
        found->misspellings++;
    } else {
        found->changes += larger(prose.a.count, prose.b.count);
    }
}

// Aligns the words, other than symbols, by their longest common subsequence.
TitleChanges title_changes(Words a, Words b, WordPool *pool) {
    TitleChanges found = {0};
    bool *is_prose = ARENA_NEW(&pool->arena, bool, a.count);
    for (size_t i = 0; i < a.count; i++) {
        is_prose[i] = a.items[i].size > 1 && !title_word_is_symbol(a.items[i]);
    }
    size_t width = b.count + 1;
    uint8_t *common = ARENA_NEW(&pool->arena, uint8_t, (a.count + 1) * width);
    for (size_t i = a.count; i-- > 0;) {
        for (size_t j = b.count; j-- > 0;) {
            uint8_t *cell = &common[i * width + j];
            *cell = is_prose[i] && slice_equals_name(a.items[i], b.items[j])
                        ? (uint8_t)(cell[width + 1] + 1)
                        : (uint8_t)larger(cell[width], cell[1]);
        }
    }
    size_t gap_i = 0;
    size_t gap_j = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        if (is_prose[i] && slice_equals_name(a.items[i], b.items[j])) {
            count_gap(&found, (Gap){words_part(a, gap_i, i), words_part(b, gap_j, j)}, pool);
            gap_i = ++i;
            gap_j = ++j;
        } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) {
            i++;
        } else {
            j++;
        }
    }
    count_gap(&found, (Gap){words_part(a, gap_i, a.count), words_part(b, gap_j, b.count)}, pool);
    found.common = common[0];
    return found;
}
