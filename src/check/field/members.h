// The members and attributes that a description says a field needs.
#pragma once

#include "check/check.h"

// Whether the field is among those that its group cannot be without.
bool is_needed_by_group(const Field *field);

// The member that is one of `choices`: one with content if there is any, or an empty one, or NULL.
const Field *field_find_member(const Record *record, const Field *field, Slice choices);
