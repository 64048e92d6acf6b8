// The keys that documents cite, compared with the records of a run. A zeroed CitedKeys is empty. It
// borrows the documents' text, and one thread uses it at a time.
#pragma once

#include "manuscript/mentions.h"
#include "model/diagnose.h"

typedef struct {
    Mention mention;
    Slice key; // what the mention's text stands for
    size_t document;
    bool supplied;
    Slice other_case; // the key of an entry that differs only in case
    Slice nearest;    // the key of an uncited entry that is a slip away
} Citation;

typedef struct {
    LIST(Citation *) citations; // one for each key
    Table by_key;
    Table by_folded_key;
    bool cites_all; // through \nocite{*}, or perhaps in a file that cannot be followed
    Arena arena;
} CitedKeys;

// `document` is the caller's number for the file that the mention stands in.
void cited_keys_add(CitedKeys *cited, size_t document, const Mention *mention, Slice key);

// Notes which keys the batch's records supply, and reports those records that nothing cites.
void cited_keys_compare(CitedKeys *cited, Batch *batch);

// After the last comparison: reports what one document, whose text the batch holds, cites in vain.
void cited_keys_report_missing(const CitedKeys *cited, size_t document, Batch *batch);

void cited_keys_free(CitedKeys *cited);
