// Looks works up by DOI, arXiv number and PMID, many to a request.
//
// A DOI goes to Crossref first, which has most. For the rest doi.org, the only authority on
// existence, names the agency. An arXiv number is a DOI at DataCite.
#pragma once

#include "verify/online/registries.h"

// Identifiers that are yet to be asked about, each once. A zeroed one is empty.
typedef struct {
    LIST(Slice) dois;
    LIST(Slice) pmids;
    Table seen;
    Arena arena;
} Wanted;

void wanted_add(Wanted *wanted, const Work *work);

// Asks for those that the cache lacks, and empties the list.
void identifiers_fetch(Registries *registries, Wanted *wanted);

// Adds what was fetched for the work: the cited one, or a source's record that matched it.
void identifiers_answer(Registries *registries, const Work *work, Inquiry *inquiry);

// Keeps a record that a search found as the answer for its DOI.
void identifiers_learn(Registries *registries, ServiceId service, const Entry *entry);
