// Finds the DOIs, links and other numbers in the text of a \bibitem.
#pragma once

#include "parse/bbl/cuts.h"

void find_identifiers(Slice text, Cuts *cuts);
