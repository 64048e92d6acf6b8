#include "works/titles.h"

#include "value/fold.h"
#include "value/word.h"
#include "works/title_changes.h"
#include "works/title_words.h"

enum { SHORTEST_MAIN_PART = 3, LEAST_SIMILAR_UNTRANSLATED = 60 };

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
    Slice rest = title;
    if (slice_skip(&rest, "chapter ") && slice_take_while(&rest, is_digit).size > 0 &&
        rest.size > 2) {
        title = slice_from(rest, 1);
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
    // Publishers deposit formulas in TeX, whatever the format.
    is_tex |= slice_find_byte(text, '\\') != NOT_FOUND;
    Words words = title_words(text, is_tex, pool);
    return (Title){text, is_tex, words, title_letters(words, pool)};
}

static bool reads_as(const Title *title, Slice text, bool is_tex, WordPool *pool) {
    return slice_equals(title->letters, title_letters(title_words(text, is_tex, pool), pool));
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

static bool contains(Slice whole, Slice part) {
    for (size_t at = 0; at + part.size <= whole.size; at++) {
        if (slice_equals(slice_part(whole, at, at + part.size), part)) {
            return true;
        }
    }
    return false;
}

// Some publishers deposit a title's footnote as more of the title.
static bool has_footnote(const Title *longer, const Title *shorter) {
    enum { SHORTEST_FOOTNOTE = 10, SHORTEST_TITLE = 5 };
    return shorter->words.count >= SHORTEST_TITLE &&
           longer->words.count >= shorter->words.count + SHORTEST_FOOTNOTE &&
           slice_equals(slice_head(longer->letters, shorter->letters.size), shorter->letters);
}

// The source has no subtitle, and the citation has one with no sign before it.
static bool has_bare_subtitle(const Title *cited, const Title *known) {
    Words words = cited->words;
    size_t at = 0;
    for (size_t size = 0; at < words.count && size < known->letters.size; at++) {
        size += words.items[at].size;
    }
    return at + 2 <= words.count &&
           slice_equals(slice_head(cited->letters, known->letters.size), known->letters) &&
           !word_is_listed(words.items[at],
                           "as at by for from in of on to under using via with without");
}

static bool share_main_part(const Title *a, const Title *b, WordPool *pool) {
    Words of_a = title_words(title_main_part(a->text), a->is_tex, pool);
    Words of_b = title_words(title_main_part(b->text), b->is_tex, pool);
    return of_a.count > 2 && slice_equals(title_letters(of_a, pool), title_letters(of_b, pool));
}

// Older deposits have "?" for each Greek letter and dash.
static bool has_lost_characters(Slice text) {
    for (size_t i = 0; i + 1 < text.size; i++) {
        if (text.data[i] == '?' && (i == 0 || !is_letter(text.data[i - 1]) ||
                                    is_letter(text.data[i + 1]) || text.data[i + 1] == '-')) {
            return true;
        }
    }
    return slice_find(text, "\xEF\xBF\xBD") != NOT_FOUND;
}

static TitleMatch compare_titles(const Title *a, const Title *b, WordPool *pool) {
    const Title *shorter = a->letters.size <= b->letters.size ? a : b;
    const Title *longer = shorter == a ? b : a;
    TitleMatch match = {AGREEMENT_SAME, .similarity = 100, .words = (uint8_t)shorter->words.count};
    if (shorter->letters.size == 0) {
        return (TitleMatch){longer->letters.size ? AGREEMENT_UNKNOWN : AGREEMENT_ABSENT,
                            .words = 0};
    }
    // Where spaces were lost, a leading article is not seen as a word.
    if (slice_equals(a->letters, b->letters) ||
        fold_alike(a->text, a->is_tex, b->text, b->is_tex, &pool->scratch)) {
        // C is not C++.
        match.differs_in_number =
            (slice_find(a->text, "++") == NOT_FOUND) != (slice_find(b->text, "++") == NOT_FOUND);
        match.agreement = match.differs_in_number ? AGREEMENT_UNKNOWN : AGREEMENT_SAME;
        return match;
    }
    TitleChanges found = title_changes(a->words, b->words, pool);
    size_t most = larger(a->words.count, b->words.count);
    match.changes = (uint8_t)smaller(found.changes + found.misspellings, most);
    match.similarity = (uint8_t)(100 * (most - smaller(found.changes, most)) / most);
    match.is_contained = contains(longer->letters, shorter->letters);
    match.is_misspelt = found.changes == 0 && found.misspellings > 0;
    match.differs_in_number = found.differs_in_number;
    match.shares_main_part = share_main_part(a, b, pool);
    match.is_response = found.is_response && match.is_contained;
    bool is_garbled =
        (has_lost_characters(a->text) || has_lost_characters(b->text)) && found.changes <= 1;
    if (((match.changes == 0 || is_garbled) && found.common > 0) ||
        (match.is_contained &&
         (has_footnote(longer, shorter) || (longer == a && has_bare_subtitle(a, b)) ||
          is_part_of(shorter, longer, pool)))) {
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
