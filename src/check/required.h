// The fields that a record's type requires, and whether the record or its parents have them.
#pragma once

#include "model/diagnose.h"

// Whether the record has a value for one of `choices`, as in "author|editor" or ":title", or
// inherits one.
bool requirement_is_met(const Context *context, Slice choices);

// Whether the field, with a value or without, is one of `choices`.
bool requirement_names(Slice choices, const Field *field);
