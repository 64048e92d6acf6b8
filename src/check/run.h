// Runs the checks that need only one record.
#pragma once

#include "model/batch.h"

struct Schedule;

enum { MOST_AT_ONCE = 16 };

// Checks up to that many records and their children, and adds the findings to the batch in no set
// order. They are the same however the records are divided up.
void check_several(const struct Schedule *schedule, Batch *batch, Record *const *records,
                   size_t count);
