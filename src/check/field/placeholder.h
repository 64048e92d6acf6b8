// Fields that are filled with "n/a" or the like.
#pragma once

#include "check/check.h"

// For the checks that meet a stand-in inside a value. `part` is a slice of that.
Finding *report_placeholder_part(const Context *context, const Field *field, Slice part);
