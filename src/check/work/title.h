// Reports a title that is not its source's, at the words that differ.
#pragma once

#include "check/work/answers.h"

void report_title(const Context *context, const Work *cited, const Candidate *candidate);
