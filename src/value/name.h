// Personal names, and lists of them as BibTeX writes them. All results are slices of the input.
#pragma once

#include "base/slice.h"

// Moves the next name out of a list joined by "and". Returns false when the list is used up.
bool names_take(Slice *list, Slice *name);

// The family name, without its "von" part, whichever way round the name is written: Berg for
// "Ilse van Berg", "van Berg, Ilse", "Berg IJ" and "family=Berg, given=Ilse".
Slice name_family(Slice name);
