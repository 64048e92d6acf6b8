// The keys that manuscripts cite, compared with the records of a run. The caller owns a CitedKeys,
// which borrows the manuscripts. A zeroed one is empty. One thread at a time may change it.
#pragma once

#include "manuscript/manuscript.h"
#include "model/diagnose.h"

// What has been learnt of one key that is cited.
typedef struct {
    const Citation *first; // the first that is not doubtful, if there is one
    const Consumer *consumer;
    bool is_supplied;
    Slice nearest; // the key that may have been meant
    bool is_tied;  // another is as near
    bool was_sought;
} CitedKey;

typedef struct {
    Slice key;
    bool is_cited;
} EntryKey;

typedef struct {
    LIST(CitedKey *) keys;
    Table by_key;
    Table by_folded_key; // the first spelling
    LIST(EntryKey) entries;
    size_t searches;
    bool cites_all;     // through \nocite{*}, or perhaps in a file that cannot be followed
    bool lacks_entries; // a bibliography could not be read, so no key is known to be missing
    Table overridden;   // keys in the metadata, whose entries Pandoc prefers to a file's
    Arena arena;
} CitedKeys;

typedef LIST(Record *) Records;

void cited_keys_add(CitedKeys *cited, const Manuscript *manuscript);

// Those of the batch's records that nothing cites or needs, in order. The caller frees the list.
// Those with a key in `overridden`, which may be NULL, are among them.
// It changes nothing, so any thread may call it.
Records cited_keys_find_uncited(const CitedKeys *cited, const Batch *batch,
                                const Table *overridden);

// Notes which keys the batch's records supply, and reports those that are `uncited`, which may have
// been taken out of the batch.
void cited_keys_compare(CitedKeys *cited, Batch *batch, const Records *uncited);

// The first citation of a record, or NULL.
const Citation *cited_keys_citation_of(const CitedKeys *cited, Slice key);

void cited_keys_free(CitedKeys *cited);
