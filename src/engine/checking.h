// Runs all checks on the records of one batch.
#pragma once

#include "base/crew.h"
#include "engine/config/project.h"
#include "model/batch.h"

// With a `crew`, which may be NULL, several threads share a large batch. The findings are the same.
void check_records(Batch *batch, const Profile *profile, Crew *crew);
