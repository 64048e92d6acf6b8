// The main job: checks what the command line names, and writes the findings or records.
#pragma once

#include "cli/options.h"

// Returns the exit status.
int run_check(const Options *options);
