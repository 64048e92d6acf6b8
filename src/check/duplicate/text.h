// A value that is its own text twice.
#pragma once

#include "check/check.h"

// Where a list of several people starts again, if all of it stands twice; or NULL.
const char *second_copy_of_list(const Field *field);
