// --write-index. Returns the exit status.
#pragma once

#include "cli/options.h"

int run_write_index(const Options *options);
