// Entries that repeat an earlier one, key and all, and so can go.
#pragma once

#include "check/check.h"

// If the context's record is such a copy, gives the finding a fix that removes it.
void offer_removal_of_copy(const Context *context, Finding *finding);
