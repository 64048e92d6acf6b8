// Takes a plan's files through reading, checking and merging, for the checker and the fixer.
#pragma once

#include "engine/run.h"

void engine_run(const Run *run);
