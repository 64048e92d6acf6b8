// The findings that follow from what the sources answered about one citation.
#pragma once

#include "check/work/answers.h"

typedef enum { CITATION_UNCHECKED, CITATION_CONFIRMED, CITATION_DIFFERS } CitationStatus;

// Chooses among the candidates and reports the work-* findings for the context's record, which may
// be a reference inside another. The result does not depend on which rules are on.
CitationStatus report_lookup(const Context *context, const Lookup *lookup);

// Whether the candidates so far settle the matter, so that no further source need be searched.
bool lookup_is_settled(const Work *cited, const Lookup *lookup);
