// Spells CSV for a spreadsheet: RFC 4180 in UTF-8, with one line for each row.
#pragma once

#include "base/buffer.h"

// Begins a table. `headings` are plain words with commas between them.
void csv_begin(Buffer *out, const char *headings);

// Each adds a cell to the row. No text is taken for a formula, or is too long for a cell.
void csv_text(Buffer *out, Slice text);
void csv_number(Buffer *out, uint64_t number);

// The row must have a cell.
void csv_end_row(Buffer *out);
