// Runs the checks that need only one record.
#pragma once

#include "model/batch.h"

struct Schedule;

// Checks the record and its children, and adds the findings to the batch.
void check_record(const struct Schedule *schedule, Batch *batch, Record *record);
