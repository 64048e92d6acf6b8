// Where reading can go on in JSON, after a fault or a cut. These only look at the text they are
// given.
#pragma once

#include "base/slice.h"

// The first "{" that starts a line after the start of `text`, or the end of the text.
const char *json_next_document(Slice text);

// Where the broken record that starts at `start` ends; the end of `text` if that cannot be told.
const char *json_record_end(Slice text, const char *start);

// The same by brackets alone, forgiving one that is missing.
const char *json_end_by_brackets(const char *at, const char *end);

// The offset of the last "{" that starts a line and follows a "}", or 0.
// In valid JSON that can only be where one top-level value follows another.
size_t json_last_boundary(Slice text);

// Where the last whole object seems to end in text that starts between two, or 0. It only counts
// braces, so one without its pair in a string misleads it.
size_t json_guess_last_end(Slice text);
