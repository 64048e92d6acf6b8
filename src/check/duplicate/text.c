#include "check/duplicate/text.h"

enum {
    FEWEST_LETTERS = 12, // in each copy
    // Where the repeat may be meant: "Never again, never again", "Research Square (Research
    // Square)".
    FEWEST_IF_MEANT = 16,
};

// Moves to the next byte of a letter or digit. Of Unicode, only the common punctuation is passed.
static ALWAYS_INLINE bool seek_letter(Slice *text) {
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

// Whether cutting the text out leaves brackets, tags, quotations and mathematics paired.
static bool is_self_contained(Slice text) {
    for (const char *pair = "{}<>()[]"; *pair; pair += 2) {
        if (count_of(text, pair[0]) != count_of(text, pair[1])) {
            return false;
        }
    }
    return count_of(text, '$') % 2 == 0 && count_of(text, '"') % 2 == 0;
}

// `text` starts at the value's first letter, and `second` at that of the second copy. The second
// copy is kept: where the two differ, it is the one that a program has not respaced.
static bool report_doubled(const Context *context, const Field *field, Slice text,
                           const char *second) {
    Slice whole = slice_trim(field->value);
    Slice front = slice_between(whole.data, text.data);
    Slice cut = slice_between(text.data, second);
    // What stands before the first letter must open the second copy too, as a brace does.
    bool opens_alike =
        cut.size > front.size && slice_equals(slice_from(cut, cut.size - front.size), front);
    Slice kept = slice_between(second - (opens_alike ? front.size : 0), slice_end(whole));
    Finding *finding =
        report_value(context, RULE_DUPLICATE_TEXT, field, whole, "%s says the same thing twice: %s",
                     labelled(context, field), quoted(context, kept));
    // A title may repeat itself on purpose.
    bool is_certain = !field_is_among(field, ROLES(TITLE_ROLES)) &&
                      slice_equals(slice_head(whole, kept.size), kept);
    if (opens_alike && is_self_contained(cut)) {
        fix_value(context, finding, is_certain ? FIX_SAFE : FIX_UNSAFE, "Keep one copy of the text",
                  field, slice_between(whole.data, kept.data), SLICE(""));
    }
    return true;
}

static bool is_long_enough(const Field *field, Slice first) {
    size_t letters = 0;
    bool is_spaced = slice_trim(first).size < first.size;
    char joint = slice_last(slice_trim(first));
    for (; seek_letter(&first); first = slice_from(first, 1)) {
        letters += (first.data[0] & 0xC0) != 0x80;
    }
    bool may_be_refrain = field_is_among(field, ROLES(TITLE_ROLES)) && is_spaced && joint != '.' &&
                          !is_alphanumeric(joint);
    return letters >= (may_be_refrain || joint == '(' ? FEWEST_IF_MEANT : FEWEST_LETTERS);
}

// Two authors may share a name, but a list of several does not recur by chance.
const char *second_copy_of_list(const Field *field) {
    const Slice joint = SLICE(" and ");
    Slice text = slice_trim(field->value);
    Slice first = slice_head(text, (text.size - joint.size) / 2);
    Slice second = slice_from(text, first.size + joint.size);
    bool is_doubled = text.size >= (size_t)FEWEST_LETTERS * 2 &&
                      slice_starts(slice_from(text, first.size), joint.data) &&
                      slice_equals(first, second) && slice_find(first, joint.data) != NOT_FOUND;
    return is_doubled ? second.data : NULL;
}

static bool check_doubled_list(const Context *context, const Field *field) {
    const char *second = second_copy_of_list(field);
    return second && report_doubled(context, field, slice_trim(field->value), second);
}

// Kept out of line, so that other values do not pay for saving its registers.
__attribute__((noinline)) static bool check_doubled_prose(const Context *context,
                                                          const Field *field) {
    Slice text = field->value;
    const char *second = seek_letter(&text) ? find_second_copy(text) : NULL;
    return second && is_long_enough(field, slice_between(text.data, second)) &&
           report_doubled(context, field, text, second);
}

// Two copies have each letter an even number of times, which rules out nearly all other text.
static bool check_doubled_text(const Context *context, const Field *field) {
    Slice text = field->value;
    return text.size >= (size_t)FEWEST_LETTERS * 2 &&
           scan_letter_parity(text.data, slice_end(text)) == 0 &&
           check_doubled_prose(context, field);
}

const Check CHECK_DOUBLED_PEOPLE = {
    .rules = RULE_LIST(RULE_DUPLICATE_TEXT),
    .roles = ROLES_INIT(ROLE_PEOPLE),
    .classes = HAS_SPACE,
    .check_field = check_doubled_list,
};

const Check CHECK_DOUBLED_TEXT = {
    .rules = RULE_LIST(RULE_DUPLICATE_TEXT),
    // Not ROLE_TEXT: a town and its province share a name, and two authors an affiliation.
    .roles = ROLES_INIT(HEADING_ROLES, ROLE_ABSTRACT, ROLE_NOTE, ROLE_CITATION, ROLE_KEYWORDS,
                        ROLE_ORGANISATION),
    .classes = HAS_SPACE | HAS_NON_ASCII,
    .check_field = check_doubled_text,
};
