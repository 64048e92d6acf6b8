// Compares the three ways in which a registry gives one moment: parts, date-time and timestamp.
#pragma once

#include "check/date/stated.h"

// Either field may be NULL, and `parts` may be empty. `traits` are those of the date group.
void check_instant(const Context *context, const StatedDate *parts, const Field *date_time,
                   const Field *timestamp, Traits traits);
