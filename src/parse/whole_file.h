// For the readers of files that are never large, and are read as one batch.
#pragma once

#include "model/limits.h"
#include "parse/syntax.h"

// Such a reader needs no state but its input.
static inline void *whole_file_open(const Source *source) {
    return source->input;
}

static inline void whole_file_close(void *input) {
    (void)input;
}

// Gives the batch all the text, for `parse` to read on any thread. A file that is too large or
// cannot be read to its end is refused.
static inline void whole_file_read(Input *input, Batch *batch, void (*parse)(Batch *batch)) {
    input_fill(input, MOST_SMALL_FILE_BYTES + 1);
    batch->failure =
        input->window.size > MOST_SMALL_FILE_BYTES ? PAST_SMALL_FILE_LIMIT : input->failure;
    batch->parse = batch->failure ? NULL : parse;
    input_hand_over(input, batch->failure ? 0 : input->window.size, batch);
}
