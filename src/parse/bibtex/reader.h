// The reader of BibTeX and biblatex files. A file is parsed whole when it is opened, and is one
// batch. The reader owns its text and records, which other files of the collection may point to.
#pragma once

#include "parse/syntax.h"

extern const Syntax BIBTEX_SYNTAX;
extern const Editing BIBTEX_EDITING;

bool bibtex_claims(Slice head, const char *path, Trust trust);
