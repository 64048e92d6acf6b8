// The smaller identifiers: ORCID iDs, ROR IDs, arXiv numbers, PubMed's two, and CODENs.
// Each function judges a bare identifier, without a label or the start of a URL.
#pragma once

#include "base/slice.h"

typedef struct {
    const char *of_form; // a predicate, such as "is not 16 digits"; NULL if the form is right
    char given[3];       // the check digits as written, if they are wrong; otherwise empty
    char right[3];       // and those that the rest gives
} IdentifierFault;

static inline bool is_faultless(IdentifierFault fault) {
    return !fault.of_form && !fault.given[0];
}

IdentifierFault orcid_fault(Slice text);
IdentifierFault ror_fault(Slice text);
IdentifierFault ismn_fault(Slice text);
IdentifierFault arxiv_fault(Slice text);
IdentifierFault pmid_fault(Slice text);
IdentifierFault pmcid_fault(Slice text);
IdentifierFault coden_fault(Slice text);
