// Keeps a run from writing over what the user would miss. "citevet -o refs.bib" is an easy slip,
// and would replace a bibliography with its own findings.
#pragma once

#include "cli/options.h"

// Whether a report or a new baseline would replace such a file. Complains if so.
bool would_destroy_a_file(const Options *options, const Plan *plan);

// By any names. "-" is standard input.
bool is_same_regular_file(const char *path, const char *other);
