// Finds keys, DOIs and works that occur twice in a collection. The caller owns an EarlierRecords,
// which keeps a few hashes, the id and the place of each record, and nothing of its batch.
#pragma once

#include "model/diagnose.h"
#include "works/sketch.h"

typedef struct EarlierRecords EarlierRecords;

// Sets the `keys` of a top-level record that has been checked. Runs in parallel with other batches.
// Only a repeated key has a fix, so a search for fixes needs `only_keys`.
void duplicates_prepare(Batch *batch, Record *record, bool only_keys);

// For the `keys` of a later record that is the same.
const struct RecordKeys *duplicates_copy_keys(const Record *record, Arena *arena);

// A hash of a prepared record's title, first author and year; 0 if they say too little.
uint64_t duplicates_identity(const Record *record);

// Of a record that has an identity.
const Sketch *duplicates_sketch(const Record *record);

EarlierRecords *earlier_records_new(void);

// Reports what the context's record repeats, and remembers it. Records come in the collection's
// order, with `head` filled in.
void earlier_records_add(EarlierRecords *records, const Context *context);

void earlier_records_free(EarlierRecords *records);
