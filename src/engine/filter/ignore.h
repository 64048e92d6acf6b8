// Drops the findings that ignore comments and the configuration's "ignore" cover, and reports the
// ignores that cover none.
#pragma once

#include "engine/plan.h"

// The batch's findings must be sorted by position. Notes on unused comments are added at the end.
void apply_ignore_comments(Batch *batch, const Profile *profile);

// Marks the entries that it tries and uses.
void apply_configured_ignores(Batch *batch, const Target *target);

// Fills an empty batch with the text of the profile's configuration and a note on each entry that
// was tried and not used. Each is reported once.
void report_unused_ignores(Batch *batch, const Profile *profile);
