// Which volumes an index holds whole, so that a work that is missing from one does not exist.
// A journal's volume or a meeting's proceedings is whole if its records account for nearly all its
// pages. A personal bibliography or the result of a search therefore covers nothing.
#pragma once

#include "base/table.h"
#include "verify/database.h"
#include "works/work.h"

extern const char COVERAGE_TABLES[];

// Counts the works of one file by volume. A zeroed VolumeTally is ready for use.
typedef struct {
    Table volumes;
    Buffer key;
    Arena arena;
} VolumeTally;

void tally_add(VolumeTally *tally, const Work *work);

// Whether it should be stored now, to bound its memory.
bool tally_is_full(const VolumeTally *tally);

// Adds the counts to those of the file in the database, and empties the tally.
void tally_store(VolumeTally *tally, Database *database, int64_t file);

void tally_free(VolumeTally *tally);

// Works out anew which volumes are whole, from the counts of the files that are in use.
void coverage_update(Database *database);

// The number of a file with records of the cited volume, if that is whole; or 0.
int64_t coverage_find(Database *database, const Work *cited);
