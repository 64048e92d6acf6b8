#include "check/duplicate/overlap.h"

#include "check/duplicate/records.h"
#include "works/compare.h"

enum { SLOTS = 1 << 14 };

typedef struct Sighting {
    uint64_t identity;
    size_t collection;
    Sketch sketch;
} Sighting;

void overlap_add(Overlap *overlap, const Batch *batch, size_t collection) {
    if (!overlap->sightings) {
        overlap->sightings = allocate_zeroed(SLOTS, sizeof(Sighting));
    }
    for (size_t i = 0; i < batch->records.count && !overlap->is_found; i++) {
        const Record *record = batch->records.items[i];
        uint64_t identity = duplicates_identity(record);
        Sighting *slot = &overlap->sightings[(identity >> 1) % SLOTS];
        // The largest hash keeps its slot, so that every collection gives the same sample.
        if (identity > slot->identity) {
            *slot = (Sighting){identity, collection, *duplicates_sketch(record)};
        } else if (identity && identity == slot->identity && collection != slot->collection) {
            Comparison c =
                compare_sketches(&slot->sketch, duplicates_sketch(record), record->format);
            overlap->is_found = c.relation == RELATION_SAME;
        }
    }
}

void overlap_free(Overlap *overlap) {
    free(overlap->sightings);
}
