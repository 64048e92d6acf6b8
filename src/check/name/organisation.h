// Organisations that will be taken apart as if they were people.
#pragma once

#include "check/check.h"

// `name` is one of the field's list, and `previous` the one before it or nothing. Returns the end
// of the organisation, which may go on past an "and"; or NULL if this is none.
const char *check_organisation_in_list(const Context *context, const Field *field, Slice previous,
                                       Slice name);

// The same for the two parts of a name in a format that keeps them apart.
bool check_organisation_in_parts(const Context *context, const Field *field, Slice given,
                                 Slice family);
