// What follows "@type{". Each function reads through the closing delimiter and returns true, or
// reports the fault that stopped it and returns false.
#pragma once

#include "parse/bibtex/parser.h"

// Adds the key and fields to the builder's open record.
bool bib_read_entry(Parser *parser, Record *record);

bool bib_read_definition(Parser *parser);
bool bib_read_preamble(Parser *parser);

// Opens the record of the entry whose head has just been read. The caller closes it.
Record *bib_open_entry(Parser *parser, Slice type);
