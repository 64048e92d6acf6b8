// Runs all checks on the records of one batch.
#pragma once

#include "base/crew.h"
#include "engine/config/project.h"
#include "engine/passed.h"

// With a `crew`, several threads share a large batch. With `passed`, the records that it knows are
// not checked again. Either may be NULL, and the findings are the same.
void check_records(Batch *batch, const Profile *profile, Crew *crew, Passed *passed);
