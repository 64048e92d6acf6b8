// The sources that a run verifies with: what --against and the configurations name, and with
// --verify the registries.
// The caller owns the Sources, which own all that they open. A zeroed one is ready for use.
#pragma once

#include "engine/plan.h"
#include "verify/verifier.h"

typedef struct {
    const char *path;
    Index *index;
} NamedIndex;

typedef struct {
    Observer observer; // may be set before the first use
    Registries *registries;
    bool has_looked_ahead;
    LIST(NamedIndex) indexes;
    LIST(Verifier *) verifiers;
    const char *error; // why one of them could not be opened; nothing may be checked then
    Arena arena;
} Sources;

// Opens what is not yet open. The paths are borrowed.
const Verifier *sources_verifier(Sources *sources, const Strings *against, bool asks_registries,
                                 size_t jobs);

// Gives a verifier to each of the project's profiles that needs one and has none.
void sources_open(Sources *sources, Project *project);

// Reads the plan's files once beforehand, so that the registries get their identifiers in full
// requests, however these are spread over files and batches.
void sources_look_ahead(Sources *sources, const Plan *plan);

// Calls `report` for each source that failed while it was in use.
void sources_report_failures(Sources *sources,
                             void (*report)(void *user, const char *source, const char *message),
                             void *user);

void sources_free(Sources *sources);
