// A whole BibTeX file: its entries and commands, and the loose text between them.
#pragma once

#include "base/crew.h"
#include "parse/bibtex/macros.h"

// Reads the batch's text, in the dialect of its format, into its records, findings and ignores.
void bib_read_file(Batch *batch, Macros *macros, size_t stored_size, Crew *crew);
