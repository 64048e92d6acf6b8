// Dates that no calendar has. Each function reports what it finds.
#pragma once

#include "check/date/stated.h"

// Each returns whether the part can be, or is not given.
bool month_is_sound(const Context *context, const Field *field, const Date *date, Traits traits);
bool day_is_sound(const Context *context, const Field *field, const Date *date);

// `text` is the part of the field's value that should be a year. The first two return whether it
// has their fault.
bool check_mistyped_year(const Context *context, const Field *field, Slice text);
bool check_long_year(const Context *context, const Field *field, Slice text);
void check_garbled_year(const Context *context, const Field *field, Slice text);
