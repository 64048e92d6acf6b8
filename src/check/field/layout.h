// Which XML elements may stand in another, and in what order.
#pragma once

#include "check/check.h"

// The first member of `group`, or of the record if that is NULL, that the constraint puts before
// one that it follows. That one is put in `*early`. NULL if all are in order.
const Field *find_out_of_order(const Record *record, const Constraint *constraint,
                               const Field *group, const Field **early);

// The name that the description has in the field's place and that is a slip away from its own.
// `data` is NULL if there is none.
Slice sibling_meant(const Record *record, const Field *field);
