// Small questions about words of ASCII letters.
#pragma once

#include "base/scan.h"
#include "base/slice.h"

// Whether `word` is one of the words in `list`, which single spaces separate. Ignores case.
static inline bool word_is_listed(Slice word, const char *list) {
    const char *end = list + strlen(list);
    char lower = to_lower(slice_at(word, 0));
    for (const char *at = list; (at = scan_to(at, end, lower, to_upper(lower), lower)) < end;
         at++) {
        Slice listed = slice_head(slice_between(at, end), word.size);
        if ((at == list || at[-1] == ' ') && (at[listed.size] == ' ' || at + listed.size == end) &&
            slice_equals_folded(word, listed)) {
            return slice_find_byte(word, ' ') == NOT_FOUND;
        }
    }
    return false;
}

// The letters that `text` ends with.
static inline Slice word_at_end(Slice text) {
    size_t start = text.size;
    while (start > 0 && is_letter(text.data[start - 1])) {
        start--;
    }
    return slice_from(text, start);
}
