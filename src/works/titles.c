#include "works/titles.h"

#include "base/nearest.h"
#include "value/word.h"
#include "works/title_words.h"

enum { SHORTEST_MAIN_PART = 3, LEAST_SIMILAR_UNTRANSLATED = 34, SHORTEST_MISSPELT = 5 };

static Slice without_final_stops(Slice text) {
    while (slice_last(text) == '.' || is_space(slice_last(text))) {
        text.size--;
    }
    return text;
}

// The offset of the bracket that the last byte closes, or NOT_FOUND.
static size_t opening_bracket(Slice text) {
    size_t depth = 0;
    for (size_t at = text.size; at-- > 0 && slice_last(text) == ']';) {
        depth += text.data[at] == ']';
        if (text.data[at] == '[' && --depth == 0) {
            return at;
        }
    }
    return NOT_FOUND;
}

Slice title_without_notes(Slice title) {
    static const char *const NOTICES[] = {
        "retracted:", "retracted article:", "withdrawn:", "[retracted]", "removed:"};
    title = slice_trim(title);
    for (size_t i = 0; i < COUNT(NOTICES); i++) {
        slice_skip(&title, NOTICES[i]);
    }
    for (;;) {
        Slice text = without_final_stops(title);
        size_t at = opening_bracket(text);
        if (at == 0) {
            return slice_part(text, 1, text.size - 1);
        }
        // As in "calix[4]" and "Z[x]", a bracket that touches a word is part of the title.
        if (at == NOT_FOUND || is_letter(text.data[at - 1])) {
            return title;
        }
        title = slice_head(text, at);
    }
}

// The size of the sign that parts a title from its subtitle, if one stands at `at`.
static size_t joint_size(Slice title, size_t at) {
    static const char *const JOINTS[] = {": ", "? ",  "! ", "; ", " - ",
                                         "--", " – ", "—",  " (", "："};
    Slice rest = slice_from(title, at);
    if (is_letter(rest.data[0])) {
        return 0;
    }
    if (slice_starts(rest, ". ")) {
        return word_at_end(slice_head(title, at)).size > 3 ? 2 : 0; // not "E. coli" or "vs. "
    }
    for (size_t i = 0; i < COUNT(JOINTS); i++) {
        if (slice_starts(rest, JOINTS[i])) {
            return strlen(JOINTS[i]);
        }
    }
    return slice_starts(rest, ":}") || (rest.data[0] == ':' && is_space(slice_at(rest, 1))) ? 1 : 0;
}

static size_t next_joint(Slice title, size_t at) {
    while (at < title.size && joint_size(title, at) == 0) {
        at++;
    }
    return smaller(at, title.size);
}

Slice title_main_part(Slice title) {
    return slice_head(title, next_joint(title, SHORTEST_MAIN_PART));
}

typedef struct {
    Slice text; // with its subtitle
    bool is_tex;
    Words words;
    Slice letters;
} Title;

static Title title_of(Slice text, Slice subtitle, bool is_tex, WordPool *pool) {
    text = slice_head(title_without_notes(text), LONGEST_COMPARED);
    if (subtitle.size > 0) {
        subtitle = slice_head(subtitle, LONGEST_COMPARED);
        text = slice_of(
            arena_format(&pool->arena, "%.*s: %.*s", SLICE_PRINTF(text), SLICE_PRINTF(subtitle)));
    }
    Words words = title_words(text, is_tex, pool);
    return (Title){text, is_tex, words, words_joined(words, pool)};
}

static bool reads_as(const Title *title, Slice text, bool is_tex, WordPool *pool) {
    return slice_equals(title->letters, words_joined(title_words(text, is_tex, pool), pool));
}

// Whether `whole` is `part` with a subtitle after it, or with a heading before it.
static bool is_part_of(const Title *part, const Title *whole, WordPool *pool) {
    enum { MOST_JOINTS = 4 };
    size_t at = next_joint(whole->text, 1);
    for (int i = 0; i < MOST_JOINTS && at < whole->text.size; i++) {
        if (reads_as(part, slice_head(whole->text, at), whole->is_tex, pool) ||
            reads_as(part, slice_from(whole->text, at), whole->is_tex, pool)) {
            return true;
        }
        at = next_joint(whole->text, at + joint_size(whole->text, at));
    }
    return false;
}

// The words of two titles between those that both have.
typedef struct {
    Words a;
    Words b;
} Gap;

static bool is_number(Words words) {
    return words.count == 1 && slice_all(words.items[0], is_digit);
}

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

static bool are_all_symbols(Words words) {
    for (size_t i = 0; i < words.count; i++) {
        if (!title_word_is_symbol(words.items[i])) {
            return false;
        }
    }
    return true;
}

typedef struct {
    size_t changes;
    size_t misspellings;
    size_t notations; // formulas and signs, which every database writes or loses in its own way
    bool differs_in_number;
    bool is_response;
} Differences;

// "Erratum to", "The authors reply"; but not a subtitle that has such a word in its middle.
static bool names_a_response(Words words) {
    enum { LONGEST_HEADING = 3 };
    // As title_words spells them.
    static const char HEADINGS[] = "erratum errata corrigendum correction addendum reply response "
                                   "rejoinder comnt comnts comntary retraction re";
    for (size_t i = 0; i < smaller(words.count, LONGEST_HEADING); i++) {
        if (word_is_listed(words.items[i], HEADINGS)) {
            return true;
        }
    }
    return false;
}

static void count_gap(Differences *found, Gap gap, WordPool *pool) {
    Slice a = words_joined(gap.a, pool);
    Slice b = words_joined(gap.b, pool);
    if (slice_equals(a, b)) {
        return;
    }
    found->is_response |= (a.size == 0 || b.size == 0) && names_a_response(a.size ? gap.a : gap.b);
    bool are_symbols = are_all_symbols(gap.a) && are_all_symbols(gap.b);
    bool is_renumbered = (is_number(gap.a) && is_number(gap.b)) ||
                         (a.size == 1 && b.size == 1 && is_letter(*a.data) && is_letter(*b.data));
    size_t shorter = smaller(a.size, b.size);
    size_t slips = shorter < SHORTEST_MISSPELT ? 0 : shorter < 10 ? 1 : 2;
    if (!is_renumbered && (are_symbols || (are_anagrams(a, b) && title_has_digit(a)))) {
        found->notations++;
    } else if (slips > 0 && !title_has_digit(a) && edit_distance(a, b, slips) <= slips) {
        found->misspellings++;
    } else {
        found->changes += larger(gap.a.count, gap.b.count);
        found->differs_in_number |= is_renumbered;
    }
}

// Aligns the words by their longest common subsequence, and returns its length.
static size_t align(Words a, Words b, Differences *found, WordPool *pool) {
    size_t width = b.count + 1;
    uint8_t *common = ARENA_NEW(&pool->arena, uint8_t, (a.count + 1) * width);
    for (size_t i = a.count; i-- > 0;) {
        for (size_t j = b.count; j-- > 0;) {
            uint8_t *cell = &common[i * width + j];
            *cell = slice_equals_name(a.items[i], b.items[j])
                        ? (uint8_t)(cell[width + 1] + 1)
                        : (uint8_t)larger(cell[width], cell[1]);
        }
    }
    size_t gap_i = 0;
    size_t gap_j = 0;
    for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
        if (slice_equals_name(a.items[i], b.items[j])) {
            count_gap(found, (Gap){words_part(a, gap_i, i), words_part(b, gap_j, j)}, pool);
            gap_i = ++i;
            gap_j = ++j;
        } else if (common[(i + 1) * width + j] >= common[i * width + j + 1]) {
            i++;
        } else {
            j++;
        }
    }
    count_gap(found, (Gap){words_part(a, gap_i, a.count), words_part(b, gap_j, b.count)}, pool);
    return common[0];
}

static bool contains(Slice whole, Slice part) {
    for (size_t at = 0; at + part.size <= whole.size; at++) {
        if (slice_equals(slice_part(whole, at, at + part.size), part)) {
            return true;
        }
    }
    return false;
}

static TitleMatch compare_titles(const Title *a, const Title *b, WordPool *pool) {
    const Title *shorter = a->letters.size <= b->letters.size ? a : b;
    const Title *longer = shorter == a ? b : a;
    TitleMatch match = {AGREEMENT_SAME, .similarity = 100, .words = (uint8_t)shorter->words.count};
    if (shorter->letters.size == 0) {
        return (TitleMatch){longer->letters.size ? AGREEMENT_UNKNOWN : AGREEMENT_ABSENT,
                            .words = 0};
    }
    if (slice_equals(a->letters, b->letters)) {
        // C is not C++.
        match.differs_in_number =
            (slice_find(a->text, "++") == NOT_FOUND) != (slice_find(b->text, "++") == NOT_FOUND);
        match.agreement = match.differs_in_number ? AGREEMENT_UNKNOWN : AGREEMENT_SAME;
        return match;
    }
    Differences found = {0};
    size_t common = align(a->words, b->words, &found, pool);
    size_t most = larger(a->words.count, b->words.count);
    match.changes = (uint8_t)smaller(found.changes + found.misspellings, most);
    match.similarity = (uint8_t)(100 * (most - smaller(found.changes, most)) / most);
    match.is_contained = contains(longer->letters, shorter->letters);
    match.is_misspelt = found.changes == 0 && found.misspellings > 0;
    match.differs_in_number = found.differs_in_number;
    match.is_response = found.is_response && match.is_contained;
    if ((match.changes == 0 && common > 0) ||
        (match.is_contained && is_part_of(shorter, longer, pool))) {
        match.agreement = AGREEMENT_NEAR;
    } else if (match.similarity < LEAST_SIMILAR_UNTRANSLATED &&
               titles_differ_in_language(a->words, b->words)) {
        match.agreement = AGREEMENT_UNKNOWN;
    } else {
        match.agreement = AGREEMENT_DIFFERENT;
    }
    return match;
}

// Whether another title of the work, such as a translated or short one, is the other work's title.
static bool has_as_alternative(const Work *work, const Title *other, WordPool *pool) {
    for (size_t i = 0; i < work->alternative_count; i++) {
        if (work->alternatives[i].part == PART_TITLE && other->letters.size > 0) {
            Title title = title_of(work->alternatives[i].text, SLICE(""), work->is_tex, pool);
            if (compare_titles(&title, other, pool).agreement == AGREEMENT_SAME) {
                return true;
            }
        }
    }
    return false;
}

TitleMatch titles_compare(const Work *a, const Work *b, WordPool *pool) {
    Title of_a = title_of(work_text(a, PART_TITLE), work_text(a, PART_SUBTITLE), a->is_tex, pool);
    Title of_b = title_of(work_text(b, PART_TITLE), work_text(b, PART_SUBTITLE), b->is_tex, pool);
    TitleMatch match = compare_titles(&of_a, &of_b, pool);
    if (match.agreement < AGREEMENT_NEAR &&
        (has_as_alternative(a, &of_b, pool) || has_as_alternative(b, &of_a, pool))) {
        return (TitleMatch){AGREEMENT_NEAR, .similarity = 100, .words = match.words};
    }
    return match;
}
