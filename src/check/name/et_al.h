// "et al." where it will be read as a name.
#pragma once

#include "check/check.h"

// Each reports "et al." at the end of a name, and returns the name without it.
Slice check_et_al_in_list(const Context *context, const Field *field, Slice name);
Slice check_et_al_in_field(const Context *context, const Field *field);
