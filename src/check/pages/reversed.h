// Pages that end before they start.
#pragma once

#include "check/check.h"

// The two pages may come from one field or two; the finding points at `part`.
Finding *report_reversed(const Context *context, const Field *field, Slice part, Slice first,
                         Slice last);

// Reports what find_page_range found in the field's value, if it can only be a reversed range.
void check_range_in_prose(const Context *context, const Field *field, Slice text);
