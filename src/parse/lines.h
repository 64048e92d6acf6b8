// What the readers of line-based syntaxes share: telling such a file by its first lines, cutting it
// into batches that any thread can parse, and finding the whole lines of a field.
#pragma once

#include "base/scan.h"
#include "parse/syntax.h"

// Moves one line out of `text`, without its line end. A byte-order mark where two files were joined
// and the end-of-file mark of DOS are no part of a line.
Slice lines_take(Slice *text);

// The same, but passes over blank lines.
Slice lines_take_filled(Slice *text);

// `text` without white space at its end.
static inline Slice lines_trim_end(Slice text) {
    while (is_space(slice_last(text))) {
        text.size--;
    }
    return text;
}

// The last line of `text` that is not blank.
Slice lines_last(Slice text);

// Whether `line` is of some kind. `before` is all the text in memory that precedes it.
typedef bool LineTest(const void *context, Slice before, Slice line);

typedef struct {
    const void *context;
    LineTest *starts_record;
    LineTest *is_field;
    const char *const *extensions; // what such files are usually called; ended by NULL
} LineSyntax;

// Whether `head` starts with a record, perhaps below a provider's header.
bool lines_claim(const LineSyntax *syntax, Slice head, const char *path, Trust trust);

// Gives the batch the next whole records, unparsed. Returns whether more follow.
bool lines_read(Input *input, LineTest *starts_record, const void *context, Batch *batch);

// A Syntax's `open` and `close`, where the reader is nothing but its Input.
void *lines_open(const Source *source);
void lines_close(void *input);

// Widens `span`, which starts a line, over the line end that follows it.
Span lines_whole(const Batch *batch, Span span);

// Whether `text` can stand in a line: it has no line end or other control character.
static inline bool lines_can_hold(Slice text) {
    return scan_to_control(text.data, slice_end(text), 0, 0, 0) == slice_end(text);
}
