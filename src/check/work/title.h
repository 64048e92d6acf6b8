// Reports a title that is not its source's, at the words that differ.
#pragma once

#include "check/work/lookup.h"

void report_title(const Context *context, const Work *cited, const Candidate *candidate);
