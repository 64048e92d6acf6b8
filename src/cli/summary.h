// The line on standard error that ends a run.
#pragma once

#include "cli/options.h"
#include "engine/checker.h"

void summary_write(const Tally *tally, const Options *options);
