// Finds the names that a typeset reference begins with.
#pragma once

#include "parse/bbl/cuts.h"

// Cuts an "author" for each name that is certain, and moves `text` past them. Where `text` may go
// on with a title, only a name with initials is certain. A list that is not read to its end, or to
// a year, is given a last name of "others". Returns whether there was any name.
bool take_people(Slice *text, bool may_go_on, Cuts *cuts);
