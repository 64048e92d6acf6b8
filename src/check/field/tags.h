// The elements inside an XML value, which its reader has dropped as markup.
#pragma once

#include "check/check.h"

// Reports the first tag or stretch of text that the constraint does not allow, and returns whether
// there was one.
bool check_tags(const Context *context, const Constraint *constraint, const Field *field);
