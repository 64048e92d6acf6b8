// Names that cannot be taken apart.
#pragma once

#include "check/check.h"
#include "check/faults.h"

// Those of one list. `fault` says what is wrong with `name`, the first of them.
void report_malformed_names(const Faults *faults, Slice name, const char *fault);

// A part of a name, in a field of its own. Returns whether it ends with a comma.
FieldCheck check_dangling_comma;

// Whether any part of a person's name is given. If none is, no single part is missing.
bool person_has_name(const Field *person);
