#include "value/given_names.h"

#include "value/fold.h"

static bool is_in_table(Slice word) {
    Slice names = {GIVEN_NAMES, GIVEN_NAMES_SIZE};
    while (names.size > 0) {
        size_t start = names.size / 2;
        while (start > 0 && names.data[start - 1] != ' ') {
            start--;
        }
        Slice later = slice_from(names, start);
        int order = slice_compare(word, slice_split(&later, ' '));
        if (order == 0) {
            return true;
        }
        names = order < 0 ? slice_head(names, start) : later;
    }
    return false;
}

bool is_common_given_name(Slice word) {
    Buffer folded = {0};
    fold_text(word, true, &folded);
    // Of Jean-Luc, the first half tells.
    Slice halves = buffer_slice(&folded);
    bool is_common = folded.size > 0 && is_in_table(slice_split(&halves, ' '));
    buffer_free(&folded);
    return is_common;
}
