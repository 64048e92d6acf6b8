// What a format's own readers or its registry refuse is an error, so that a gate stops it.
#pragma once

#include "model/batch.h"

// Raises the batch's warnings about such faults. A level that the user has set stays as it is.
void raise_refusals(Batch *batch);
