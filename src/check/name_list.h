// The checks of a list of names, and the one that it shares with single names.
#pragma once

#include "check/checks.h"

FieldCheck check_name_list;

// Notes a name that is well formed but probably split wrongly. Returns whether it did.
bool check_suspect_name(const Context *context, const Field *field, Slice name);
