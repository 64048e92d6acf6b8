// A volume or an issue in the name of a journal.
#pragma once

#include "base/slice.h"

// "2019 8:1", "Vol. 8", "no. 1" or "8(1)", and whatever follows it; or nothing.
Slice find_numbering(Slice journal);

// Whether the name has a word for a conference in it.
bool names_meeting(Slice text);
