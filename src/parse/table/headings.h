// Finds a table's row of headings, which tells its delimiter and what each column holds.
#pragma once

#include "model/settings.h"
#include "parse/syntax.h"
#include "parse/table/row.h"

// The headings are sought in this much of a file.
#define HEADINGS_BYTES ((size_t)64 << 10)

typedef struct {
    const char *start; // of the row; NULL if no row has a heading that the format describes
    char delimiter;
} HeadingPlace;

// The row near the top that has the most described headings. Rows above it are a title or notes.
HeadingPlace headings_find(const Format *format, const Settings *settings, Slice head);

// Whether most of the row's cells, and more than one, are described headings.
bool row_is_headings(const Format *format, const Settings *settings, const Row *row);

// What a column holds, or NULL. Case, spaces and punctuation in a heading make no difference, and
// the settings may say which of the format's headings it stands for.
const FieldSpec *heading_spec(const Format *format, const Settings *settings, Slice heading);

// Whether `head` has the headings that tell this format.
bool headings_fit(const Format *format, const Settings *settings, Slice head, Trust trust);
