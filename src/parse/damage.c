#include "parse/damage.h"

#include "input/locate.h"

#include <inttypes.h>

// The first line from `at` on that starts with the marker.
static size_t find_marker(Slice text, size_t at, const char *marker) {
    for (size_t found = 0; (found = slice_find_byte(slice_from(text, at), *marker)) != NOT_FOUND;
         at++) {
        at += found;
        if ((at == 0 || is_line_end(text.data[at - 1])) &&
            slice_starts(slice_from(text, at), marker)) {
            return at;
        }
    }
    return NOT_FOUND;
}

// The first that is not over by `start`.
static size_t find_conflict(Slice text, size_t start) {
    size_t opening = find_marker(text, 0, "<<<<<<< ");
    while (opening < start) {
        size_t closing = find_marker(text, opening, ">>>>>>> ");
        if (closing != NOT_FOUND && closing >= start) {
            break;
        }
        opening = find_marker(text, smaller(closing, start), "<<<<<<< ");
    }
    return opening;
}

static size_t find_zeros(Slice text, size_t at) {
    static const char ZEROS[16] = {0};
    for (size_t found = 0; (found = slice_find_byte(slice_from(text, at), '\0')) != NOT_FOUND;
         at++) {
        at += found;
        if (slice_equals(slice_part(text, at, at + sizeof ZEROS), (Slice){ZEROS, sizeof ZEROS})) {
            return at;
        }
    }
    return NOT_FOUND;
}

void refuse_hidden_damage(Batch *batch, Slice stretch) {
    if (batch->failure || batch->unread.count > 0 || stretch.size == 0) {
        return;
    }
    size_t start = (size_t)(stretch.data - batch->text.data);
    Slice text = slice_head(batch->text, start + stretch.size);
    size_t conflict = find_conflict(batch->text, start);
    conflict = conflict < text.size ? conflict : NOT_FOUND;
    size_t at = conflict != NOT_FOUND ? conflict : find_zeros(text, start);
    if (at != NOT_FOUND) {
        Locator locator = locator_start(batch);
        batch->failure = arena_format(&batch->arena, "line %" PRIu64 " starts %s",
                                      locate(&locator, batch->start + at).line,
                                      at == conflict ? "a merge conflict that is not resolved"
                                                     : "a run of NUL bytes, where text was lost");
    }
}
