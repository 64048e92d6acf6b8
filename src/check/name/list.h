// What the checks of a list of names and those of single names need of each other.
#pragma once

#include "check/checks.h"

FieldCheck check_name_list;

// Reports "et al." at the end of a name in a list, and returns the name without it.
Slice check_et_al(const Context *context, const Field *field, Slice name);

// In a longer list, namesakes are too likely.
enum { MOST_COMPARED = 24 };

// Reports people who stand twice among the names of one field, and cannot be namesakes.
void check_repeated_people(const Context *context, const Field *field, const Slice *names,
                           size_t count);

// Notes a name that is well formed but probably split wrongly. Returns whether it did.
bool check_suspect_name(const Context *context, const Field *field, Slice name);
