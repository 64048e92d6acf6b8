// Values whose form, size or pattern their format's readers refuse or ignore.
#pragma once

#include "check/check.h"

// Whether the value as it is written breaks a size, range or pattern of its constraints.
bool is_out_of_shape(const Context *context, const Field *field);
