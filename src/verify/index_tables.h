// How an index is laid out, for its reader and its writer. A change needs a new TABLES_VERSION.
//
// Keys arrive in random order, and to file each at once would cost a page of the disk for each. So
// they wait in `unfiled`, and one transaction at the end sorts them in and drops the works of any
// file that was replaced. Until then a reader finds just what it found before.
#pragma once

#include "works/search_keys.h"

// The states of a file.
#define UNFILED "0"
#define IN_USE "1"
#define REPLACED "2" // its works are gone, but not yet their keys

#define INDEX_TABLES                                                                               \
    "CREATE TABLE files(id INTEGER PRIMARY KEY AUTOINCREMENT, path, name, source, stamp,"          \
    "  first_work, last_work, state);"                                                             \
    "CREATE INDEX files_by_path ON files(path);"                                                   \
    "CREATE INDEX files_by_work ON files(first_work);"                                             \
    "CREATE TABLE works(id INTEGER PRIMARY KEY, file, entry);"                                     \
    "CREATE TABLE unfiled(work INTEGER PRIMARY KEY, a, b, c, d, e, f, g, h, i);"                   \
    "CREATE TABLE keys(key INTEGER, work INTEGER, PRIMARY KEY (key, work)) WITHOUT ROWID;"

_Static_assert(SEARCH_KEY_COUNT == 9, "`unfiled` has a column for each key");

#define DAMAGED "this index is damaged; remove it and run --write-index again"

// Six bytes are enough, since a key only proposes a candidate.
static inline int64_t stored_key(uint64_t key) {
    return (int64_t)(key >> 17);
}
