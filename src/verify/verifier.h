// Looks up the records of a batch and the references inside them, and reports what the sources say.
// A Verifier owns its list and borrows the sources. One thread uses it at a time.
#pragma once

#include "verify/index.h"

typedef struct Verifier {
    LIST(Index *) indexes; // the earlier is asked first
} Verifier;

// Adds the work-* findings to the batch, and fills in its `verified`.
// `own_file` is the absolute path of the batch's file.
void verify_batch(const Verifier *verifier, Batch *batch, const char *own_file);
