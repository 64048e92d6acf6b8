// Reads one date, and reports what is wrong with that alone.
#pragma once

#include "check/date/stated.h"

// A date as text, a date-time or date-parts.
StatedDate read_date_text(const Context *context, const Field *field, Traits traits);

// A date in separate fields, of which any may be NULL.
StatedDate read_date_fields(const Context *context, const Field *year, const Field *month,
                            const Field *day, Traits traits);
