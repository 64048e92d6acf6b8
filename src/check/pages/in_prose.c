#include "check/pages/in_prose.h"

#include "value/word.h"

static bool is_page_label(Slice before) {
    before = slice_trim(before);
    before.size -= slice_last(before) == '~';
    // Volume, issue and pages: 12(3):45--67.
    if (slice_ends(before, "):")) {
        return is_digit(slice_at(before, before.size - 3));
    }
    bool has_stop = slice_last(before) == '.';
    before.size -= has_stop;
    Slice word = word_at_end(before);
    // Not the S. of U.S.
    return slice_at(before, before.size - word.size - 1) != '.' &&
           (word_is_listed(word, "pp pages") ||
            (has_stop && (slice_is(word, "p") || slice_is(word, "S"))));
}

static bool is_dash_byte(char c) {
    return c == '-' || is_space(c);
}

Slice find_page_range(Slice text) {
    for (Slice rest = text; rest.size > 0;) {
        Slice first = slice_take_while(&rest, is_digit);
        if (first.size == 0) {
            rest = slice_from(rest, 1);
            continue;
        }
        Slice after = rest;
        bool has_dash = slice_trim(slice_take_while(&after, is_dash_byte)).size > 0;
        has_dash |= slice_skip(&after, "–");
        slice_take_while(&after, is_space);
        Slice last = slice_take_while(&after, is_digit);
        if (has_dash && last.size > 0 && is_page_label(slice_between(text.data, first.data))) {
            return slice_between(first.data, after.data);
        }
    }
    return slice_head(text, 0);
}
