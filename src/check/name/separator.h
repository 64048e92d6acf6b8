// Several people who will be read as one.
#pragma once

#include "check/check.h"
#include "check/faults.h"

// The wrong joints of one list. `name` is the first that holds several people.
void report_joints(const Faults *joints, Slice name);

// Each returns whether it found the fault: braces around a whole list, or several people in `name`,
// which stands in a field that is meant for one.
FieldCheck check_braced_list;
bool check_several_people(const Context *context, const Field *field, Slice name);
