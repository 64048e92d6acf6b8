// Finding the cause of a syntax error, which often lies before the place where reading stopped.
// Each report leaves the cursor where the search for the next entry should begin.
#pragma once

#include "parse/bibtex/parser.h"

// The string that opens here has no end. `stray_brace` is the } that cut it short, or NULL.
void bib_report_open_string(Parser *parser, const char *opener, const char *stray_brace);

// The cursor is where a value, or the next part of one, should be.
void bib_report_no_value(Parser *parser);

// The value that starts here is neither a number nor a macro, and has no delimiters.
void bib_report_bare_text(Parser *parser, const char *start);

// `last` is the key or value that a comma should follow.
void bib_report_missing_comma(Parser *parser, Slice last);

// The cursor is at something other than what is `expected`.
void bib_report_unexpected(Parser *parser, const char *expected);

// The value that was read last is followed by neither a comma nor the entry's end.
// Returns whether only the comma is missing, so that reading can go on.
bool bib_report_after_value(Parser *parser);

// The cursor is at the comma after a macro. Reports text without braces that this comma cuts short,
// as in "author = Varga, Ilse", and returns whether there is any.
bool bib_report_cut_text(Parser *parser);

// Looks at the text after an entry for fields that one } too many has cut off from it.
// If there are any, it reports them, moves past them and returns true.
bool bib_report_stray_fields(Parser *parser);

// Looks in the value that was read last for a field that it holds because a brace is out of place.
// If there is one, it reports that and returns true.
bool bib_report_swallowed_field(Parser *parser);
