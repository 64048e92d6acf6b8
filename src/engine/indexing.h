// Reads files into an index: for --write-index, and for the files that --against names.
#pragma once

#include "engine/plan.h"
#include "verify/index.h"

#include <stdatomic.h>

typedef struct {
    void *user;
    // May be NULL. `is_sorting` marks the last step, which reads nothing.
    void (*on_progress)(void *user, size_t bytes, size_t records, bool is_sorting);
    void (*on_problem)(void *user, const char *path, const char *message);
    const atomic_bool *cancelled; // ends the reading once it is set; may be NULL

    // What came of it.
    size_t files;     // that were read
    size_t unchanged; // files that the index had already
    uint64_t added;   // records
    uint64_t damaged; // records that were left out
    uint64_t held;    // by the index afterwards
} Indexing;

// Of the choices, those that say how to read count. A file that cannot be read to its end is a
// problem, and adds nothing. A failure of the index itself is the caller's to ask for.
void index_files(Index *index, const Choices *choices, const Request *request, Indexing *indexing);
