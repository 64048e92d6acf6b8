// Notices whether collections that are checked apart share a work. Its memory is fixed: past some
// thousands of records it keeps a sample, which still shows any sizeable overlap.
// The caller owns an Overlap; a zeroed one is ready for use.
#pragma once

#include "model/batch.h"

typedef struct {
    struct Sighting *sightings;
    bool is_found;
} Overlap;

// Takes in a batch that has been checked. `collection` tells its collection from the others.
void overlap_add(Overlap *overlap, const Batch *batch, size_t collection);

void overlap_free(Overlap *overlap);
