// Finds the people, title, year and container in the text of a \bibitem, so that it can be compared
// with a source. Only what the style's own markup makes certain is cut; most styles yield a part.
#pragma once

#include "parse/bbl/cuts.h"

// The cuts must hold the identifiers already.
void find_description(Slice text, Cuts *cuts);
