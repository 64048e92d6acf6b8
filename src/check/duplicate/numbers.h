// An ISBN or ISSN twice in one value.
#pragma once

#include "check/check.h"

// `list` is a part of the field's value.
void check_repeated_numbers(const Context *context, const Field *field, Slice list);
