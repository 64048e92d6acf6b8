// Splits the text of a table into rows and cells. A zeroed Row is ready for use; it owns its list,
// and borrows the text.
#pragma once

#include "base/list.h"
#include "base/slice.h"

typedef struct {
    Slice source;
    Slice text;     // inside any quotation marks
    bool is_quoted; // so a doubled quotation mark in `text` stands for one
} Cell;

typedef struct {
    LIST(Cell) cells; // no more than one past the limit on a record's fields
    Slice source;     // without its line end
    bool has_line_end;
    const char *lone_quote;     // the first that should have been doubled, or NULL
    const char *unclosed_quote; // one that opens a cell and has no pair, or NULL
} Row;

// Moves the next row out of `text`. Returns false, and moves nothing, if more text is needed to
// know where the row ends; which is never so if `is_last`.
bool row_take(Slice *text, char delimiter, bool is_last, Row *row);
