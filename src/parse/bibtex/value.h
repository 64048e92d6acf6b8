// A value: strings, numbers and macros joined by `#`.
#pragma once

#include "parse/bibtex/parser.h"

// Reads the value at the cursor into the parser's parts, and stops at the token after it.
// Returns false after reporting a fault.
bool bib_read_value(Parser *parser);

// Gives the field the value that was read last, as BibTeX would store it: with each run of white
// space made one space, and none at the ends unless the value is a macro's.
void bib_store_value(Parser *parser, Field *field, bool keep_ends);
