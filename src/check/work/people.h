// Reports a list of people that is not its source's, at the first name that differs.
#pragma once

#include "check/work/match.h"

void report_people(const Context *context, const Work *cited, const Match *match);
