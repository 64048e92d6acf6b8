// Looks up the records of a batch and the references inside them, and reports what the sources say.
// A Verifier owns its list and borrows the sources. One thread uses it at a time.
#pragma once

#include "verify/index.h"
#include "verify/memo.h"
#include "verify/online/identifiers.h"

typedef struct Verifier {
    LIST(Index *) indexes;  // the earlier is asked first
    Registries *registries; // or NULL
    // In place of those, for a check that must not wait: the answers that have come so far.
    Memo *memo;
    const Strings *against; // the paths that these answers are to be from
} Verifier;

// In each, `own_file` is the absolute path of the file that cites.

// Adds the work-* findings for some of its top-level records to the batch, and fills in its
// `verified`.
void verify_records(const Verifier *verifier, Batch *batch, Record *const *records, size_t count,
                    const char *own_file);

// Puts the inquiries to the sources.
void verify_inquiries(const Verifier *verifier, Inquiry *inquiries, size_t count,
                      const char *own_file);

// Notes the identifiers that verify_records will ask the registries about.
void verify_foresee(Batch *batch, Wanted *wanted);
