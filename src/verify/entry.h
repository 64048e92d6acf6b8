// What a source says about one work, as an index or the cache keeps it.
// An arena owns all that an Entry points to.
#pragma once

#include "check/work/lookup.h"
#include "works/pack.h"

// Whoever stores entries stores this too.
enum { ENTRY_VERSION = 1000 + WORK_PACK_VERSION };

typedef struct {
    Candidate candidate; // its notice is the gravest in this record, whatever others say
    uint32_t noticed;    // the day of that notice, as YYYYMMDD; 0 if unknown
    uint32_t reinstated; // the same for a reinstatement; 0 if there is none
    uint32_t line;       // of the record in its file
} Entry;

typedef LIST(Entry) Entries;

// Adds the entry of a record, and one for each other work that it retracts. They borrow from the
// batch, and have no source yet. Adds nothing and returns false for a damaged record.
bool entries_of_record(Batch *batch, const Record *record, Entries *entries);

// The bytes are the same on every machine. The source is not among them.
void entry_pack(const Entry *entry, Buffer *out);

// Adds all the entries in `bytes`, as from `source`; or if they are damaged, adds none.
bool entries_unpack(Slice bytes, const char *source, Arena *arena, Entries *entries);

// Moves one entry out of `bytes`. Returns false if they are damaged.
bool entry_unpack(Slice *bytes, Arena *arena, Entry *entry);
