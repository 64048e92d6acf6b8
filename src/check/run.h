// Runs every check that needs only one record.
#pragma once

#include "model/batch.h"

// Checks the record and its children, and adds the findings to the batch.
void check_record(Batch *batch, Record *record);
