// A person twice in one list of names.
#pragma once

#include "check/check.h"

// In a longer list, namesakes are too likely.
enum { MOST_COMPARED = 24 };

// Reports those among the names of one field who stand twice, and cannot be namesakes.
void check_repeated_people(const Context *context, const Field *field, const Slice *names,
                           size_t count);
