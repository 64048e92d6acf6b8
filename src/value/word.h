// Small questions about words of ASCII letters.
#pragma once

#include "base/slice.h"

// Whether `word` is one of the words in `list`, which single spaces separate. Ignores case.
static inline bool word_is_listed(Slice word, const char *list) {
    for (Slice rest = slice_of(list); rest.size > 0;) {
        if (slice_equals_folded(word, slice_split(&rest, ' '))) {
            return true;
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
