// The line on standard error that ends a run.
#pragma once

#include "cli/options.h"
#include "engine/checker.h"

void summary_write(const Tally *tally, const Options *options);

// Points to a manuscript that a run on a folder has passed over.
void summary_mention_manuscript(const Tally *tally);
