// Remembers the BibTeX entries in which the checks found nothing, for those who check nearly the
// same text again: the editor after a keystroke, and the fixer after a round of edits. Such an
// entry is still parsed and compared with the others, so the findings are the same without this.
// The caller owns a Passed. Threads may share it, but it must outlast the batches that use it.
#pragma once

#include "model/batch.h"

typedef struct Passed Passed;

// What is known of one record of a batch.
typedef struct {
    uint64_t hash;     // of all that its checks depend on; 0 if that includes other records
    bool was_recalled; // and is now as its checks would leave it
    bool has_passed;   // set by the caller if it has been checked, and gave no finding
} Recall;

Passed *passed_new(void);

// Returns a Recall for each of the batch's records, in the batch's arena.
Recall *passed_recall(Passed *passed, Batch *batch);

// Remembers those that have passed.
void passed_add(Passed *passed, const Batch *batch, const Recall *recalls);

void passed_forget(Passed *passed);
void passed_free(Passed *passed);
