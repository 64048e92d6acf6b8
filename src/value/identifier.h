// The smaller identifiers: ORCID iDs, ROR IDs, arXiv numbers, PubMed's two, and CODENs.
// Each function judges a bare identifier, without a label or the start of a URL.
#pragma once

#include "base/slice.h"

typedef struct {
    const char *fault; // a predicate, such as "is not 16 digits"; NULL if the form is right
    char given[3];     // the check digits as written, if they are wrong; otherwise empty
    char right[3];     // and those that the rest gives
} Verdict;

static inline bool verdict_is_valid(Verdict verdict) {
    return !verdict.fault && !verdict.given[0];
}

Verdict orcid_judge(Slice text);
Verdict ror_judge(Slice text);
Verdict ismn_judge(Slice text);
Verdict arxiv_judge(Slice text);
Verdict pmid_judge(Slice text);
Verdict pmcid_judge(Slice text);
Verdict coden_judge(Slice text);
