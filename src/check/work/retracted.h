// work-retracted.
#pragma once

#include "check/work/answers.h"

void report_notice(const Context *context, const Work *cited, const Candidate *candidate);
