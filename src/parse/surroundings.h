// The white space around a field or a record, which an edit copies or takes along.
// All slices are borrowed from the batch's text.
#pragma once

#include "model/batch.h"

static inline Slice text_before(const Batch *batch, uint64_t at) {
    return slice_head(batch->text, at - batch->start);
}

static inline Slice text_after(const Batch *batch, uint64_t at) {
    return slice_from(batch->text, at - batch->start);
}

// `text` without white space at its start, or at its end.
Slice without_leading_space(Slice text);
Slice without_trailing_space(Slice text);

// What sets off the item that starts at `at`: one line end and the indentation, or else any blanks.
Slice space_before(const Batch *batch, uint64_t at);

// The last line end before `at` with all that follows it up to `at`. Empty on the first line.
Slice line_up_to(const Batch *batch, uint64_t at);

// Widens a record's span over its lines, if it has them to itself, and over the blank lines that
// part it from the next. The last of a file takes those before it instead.
Span with_own_lines(const Batch *batch, Span span);
