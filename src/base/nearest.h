// Finding the name that a mistyped one was meant to be. Candidates are borrowed.
#pragma once

#include "base/slice.h"

typedef struct {
    Slice typed;
    size_t distance; // the most edits allowed; then the number that `best` needs
    Slice best;      // `data` is NULL until a candidate is near enough
} Nearest;

// Insertions, deletions, changes and swaps of neighbours, ignoring ASCII case.
// Any result over `limit` means "too far".
size_t edit_distance(Slice a, Slice b, size_t limit);

// Keeps `candidate` if it is nearer than the best so far. The earlier one wins a tie.
void nearest_offer(Nearest *nearest, Slice candidate);
