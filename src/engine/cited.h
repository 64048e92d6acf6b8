// The documents that --cited names, or one manuscript, compared with the records of a run.
// The caller owns a Cited. One thread at a time may change it.
#pragma once

#include "check/cite/keys.h"

typedef struct Cited {
    LIST(Manuscript *) manuscripts;
    CitedKeys keys;
} Cited;

Cited *cited_new(void);

// Loads one more document, which the Cited owns. It may have a failure.
const Manuscript *cited_add(Cited *cited, const char *path, const MemoryFiles *memory,
                            const char *encoding);

// Whether one of the documents has a part of this path, as path_resolved gives it.
bool cited_holds(const Cited *cited, const char *resolved);

// Takes out of a batch the records that the manuscript does not print, with what was found in them
// so far. `is_inner` if it is in the text of the manuscript. The caller frees the list.
Records cited_leave_out(const Cited *cited, Batch *batch, bool is_inner);

// Whether a fault in an uncited record may stop the program too, so that all must be checked first.
bool cited_is_read_strictly(const Batch *batch);

// After the last comparison: reports on a batch of one part of the manuscript.
void cited_report_on_part(Cited *cited, const char *absolute, Batch *batch);

// Says of two entries for one work that both are printed.
void cited_explain_duplicates(const Cited *cited, Batch *batch);

void cited_free(Cited *cited);
