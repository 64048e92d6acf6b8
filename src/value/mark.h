// Marks: short hashes that are equal for two ways of writing one value, and 0 for none.
// Those of numbers, editions and containers take text that value/fold.h has folded.
#pragma once

#include "base/slice.h"

uint16_t mark_of(Slice text);

// "vol. 12", "A12" and "012" are 12.
uint16_t number_mark(Slice text);

// "arXiv:1905.00001v2" is 1905.00001.
uint16_t dotted_number_mark(Slice text);

// "Second", "2nd ed." and 2 are equal, and a first edition equals none. A version keeps its parts.
uint16_t edition_mark(Slice words);

// The initials, which "Phys. Rev. Lett." shares with the full name; of a single word, its start.
uint16_t container_mark(Slice words);

// The nine digits that an ISBN has in both its lengths.
uint16_t isbn_mark(Slice text);
