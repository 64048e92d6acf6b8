// Names that are well formed, but probably split wrongly.
#pragma once

#include "check/check.h"

// `name` is all or part of the field's value. Returns whether it is suspect.
bool check_suspect_name(const Context *context, const Field *field, Slice name);
