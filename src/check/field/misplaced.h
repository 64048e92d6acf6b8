// Values that stand whole in the wrong field.
#pragma once

#include "check/check.h"

// For the checks that meet such a value as they read their own kind. `held` is `part` as the
// message is to show it, and `kind` is what it is: "an ISSN".
Finding *report_misplaced(const Context *context, const Field *field, Slice part, const char *held,
                          const char *kind);

// The same for what has no field of its own to go to.
Finding *report_out_of_place(const Context *context, const Field *field, Slice part,
                             const char *kind);
