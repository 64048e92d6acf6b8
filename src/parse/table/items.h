// Takes apart a cell that holds several values. Results are slices of the input.
#pragma once

#include "base/slice.h"

typedef enum { AT_SIGNS, AT_AND, AT_COMMAS, AT_SECOND_COMMAS } Parting;

// Items are parted by ";", "|" or a line end. People who are not may be by "and" or by commas.
Parting items_parting(Slice text, bool are_people);

// Moves the next item out of `text`, without the spaces around it.
Slice items_take(Slice *text, Parting parting);
