// Years that are possible, but hard to believe of the work.
#pragma once

#include "check/date/stated.h"

// Reports such a year, and returns whether this is none.
bool year_is_sound(const Context *context, const StatedDate *stated, DatePart year);
