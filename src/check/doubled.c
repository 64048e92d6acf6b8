// duplicate-text: a value that is its own text twice.
#include "base/scan.h"
#include "check/checks.h"
#include "check/value.h"

// Not ROLE_TEXT: a town and its province share a name, and two authors an affiliation.
#define PROSE_ROLES                                                                                \
    (BIT(ROLE_TITLE) | BIT(ROLE_SUBTITLE) | BIT(ROLE_CONTAINER) | BIT(ROLE_SERIES) |               \
     BIT(ROLE_PUBLISHER) | BIT(ROLE_ABSTRACT) | BIT(ROLE_NOTE) | BIT(ROLE_CITATION) |              \
     BIT(ROLE_KEYWORDS) | BIT(ROLE_ORGANISATION))

enum {
    FEWEST_LETTERS = 16, // in each copy
    OPENING_LETTERS = 8,
};

// Moves to the next byte of a letter or digit. Of Unicode, only the common punctuation is passed.
static bool seek_letter(Slice *text) {
    while (text->size > 0 && !is_alphanumeric(text->data[0])) {
        size_t size = is_ascii(text->data[0])           ? 1
                      : slice_starts(*text, "\xE2\x80") ? 3
                      : slice_starts(*text, "\u00A0")   ? 2
                                                        : 0;
        if (size == 0) {
            break;
        }
        *text = slice_from(*text, size);
    }
    return text->size > 0;
}

// Moves past the letters that both start with, up to `most` of them, and counts them.
static size_t take_common_letters(Slice *a, Slice *b, size_t most) {
    size_t count = 0;
    while (count < most && seek_letter(a) && seek_letter(b) &&
           to_lower(a->data[0]) == to_lower(b->data[0])) {
        *a = slice_from(*a, 1);
        *b = slice_from(*b, 1);
        count++;
    }
    return count;
}

// The copies may be spaced differently, so the second starts only somewhere near the middle.
static bool opening_recurs(Slice text) {
    const char *end = text.data + text.size / 2 + text.size / 8 + 2;
    char lower = to_lower(text.data[0]);
    char upper = to_upper(lower);
    for (const char *at = text.data + text.size / 2 - text.size / 8;
         (at = scan_to(at, end, lower, upper, upper)) < end; at++) {
        Slice opening = text;
        Slice later = slice_between(at, slice_end(text));
        if (take_common_letters(&opening, &later, OPENING_LETTERS) == OPENING_LETTERS) {
            return true;
        }
    }
    return false;
}

// Where the second copy starts, or NULL. `text` starts with a letter.
static const char *find_second_copy(Slice text) {
    Slice first = text;
    Slice second = text;
    size_t half = take_common_letters(&first, &second, SIZE_MAX) / 2;
    first = second = text;
    take_common_letters(&first, &second, half);
    seek_letter(&second);
    const char *start = second.data;
    first = text;
    return half >= FEWEST_LETTERS && take_common_letters(&first, &second, half) == half &&
                   !seek_letter(&second)
               ? start
               : NULL;
}

static size_t count_of(Slice text, char byte) {
    return scan_count(text.data, slice_end(text), byte);
}

// Whether cutting the text out leaves braces, tags and mathematics paired.
static bool is_self_contained(Slice text) {
    return count_of(text, '{') == count_of(text, '}') &&
           count_of(text, '<') == count_of(text, '>') && count_of(text, '$') % 2 == 0;
}

// The second copy is kept: where the two differ, it is the one that a program has not respaced.
static bool report_doubled(const Context *context, const Field *field, Slice text,
                           const char *second) {
    Slice cut = slice_between(text.data, second);
    Slice kept = slice_between(second, slice_end(text));
    Finding *finding = report_value(context, RULE_DUPLICATE_TEXT, field, slice_trim(field->value),
                                    "%s says the same thing twice: %s", labelled(context, field),
                                    quoted(context, kept));
    // A title may repeat itself on purpose.
    bool is_certain =
        field_role(field) != ROLE_TITLE && slice_equals(slice_head(cut, kept.size), kept);
    if (is_self_contained(cut)) {
        fix_value(context, finding, is_certain ? FIX_SAFE : FIX_UNSAFE, "Keep one copy of the text",
                  field, cut, SLICE(""));
    }
    return finding != NULL;
}

// Two authors may share a name, but a list of several does not recur by chance.
static bool check_doubled_list(const Context *context, const Field *field) {
    const Slice joint = SLICE(" and ");
    Slice text = slice_trim(field->value);
    Slice first = slice_head(text, (text.size - joint.size) / 2);
    Slice second = slice_from(text, first.size + joint.size);
    return slice_starts(slice_from(text, first.size), joint.data) && slice_equals(first, second) &&
           slice_find(first, joint.data) != NOT_FOUND &&
           report_doubled(context, field, text, second.data);
}

bool check_doubled_text(const Context *context, const Field *field) {
    Role role = field_role(field);
    Slice text = field->value;
    if (text.size < (size_t)FEWEST_LETTERS * 2 || !(field->classes & HAS_SPACE)) {
        return false;
    }
    if (role == ROLE_PEOPLE) {
        return check_doubled_list(context, field);
    }
    if (!(BIT(role) & PROSE_ROLES) || !seek_letter(&text) ||
        text.size < (size_t)FEWEST_LETTERS * 2 || !opening_recurs(text)) {
        return false;
    }
    const char *second = find_second_copy(text);
    return second && report_doubled(context, field, text, second);
}
