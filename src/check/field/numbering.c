#include "check/field/numbering.h"

#include "value/word.h"

enum { YEAR_DIGITS = 4 };

// Mendeley takes "2019 8:1" from the head of a publisher's page.
static bool is_year_volume_and_issue(Slice text) {
    return slice_take_while(&text, is_digit).size == YEAR_DIGITS && slice_skip(&text, " ") &&
           slice_take_while(&text, is_digit).size > 0 && slice_skip(&text, ":") &&
           slice_all(text, is_digit);
}

static bool is_volume_and_issue(Slice text) {
    size_t digits = slice_take_while(&text, is_digit).size;
    slice_skip(&text, " ");
    return digits > 0 && digits < YEAR_DIGITS && slice_skip(&text, "(") &&
           slice_take_while(&text, is_digit).size > 0 && slice_skip(&text, ")");
}

static bool is_labelled_number(Slice text, const char *labels) {
    if (!word_is_listed(slice_take_while(&text, is_letter), labels)) {
        return false;
    }
    slice_skip(&text, ".");
    slice_skip(&text, "~");
    return is_digit(slice_at(slice_trim(text), 0));
}

bool names_meeting(Slice text) {
    return slice_find_folded(text, "confer") != NOT_FOUND ||
           slice_find_folded(text, "sympos") != NOT_FOUND ||
           slice_find_folded(text, "meeting") != NOT_FOUND ||
           slice_find_folded(text, "congress") != NOT_FOUND ||
           slice_find_folded(text, "workshop") != NOT_FOUND;
}

// An issue needs a comma before it, since "Special Issue 3" and "Report No. 5" are titles.
static bool starts_numbering(Slice previous, Slice text) {
    if (is_digit(text.data[0])) {
        return is_year_volume_and_issue(text) || is_volume_and_issue(text);
    }
    return (to_lower(text.data[0]) == 'v' && is_labelled_number(text, "vol volume")) ||
           (slice_last(previous) == ',' && is_labelled_number(text, "no nr issue number"));
}

Slice find_numbering(Slice journal) {
    for (Slice rest = journal, word; word = slice_split(&rest, ' '), rest.size > 0;) {
        if (starts_numbering(word, rest)) {
            // Proceedings are often entered as a journal, and "Volume 2" is then in their title.
            return names_meeting(journal) ? SLICE("") : rest;
        }
    }
    return SLICE("");
}
