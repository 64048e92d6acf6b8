// work-differs: one finding for each part of a citation that is not as its source has it.
#pragma once

#include "check/work/match.h"

void report_differences(const Context *context, const Work *cited, const Match *match);
