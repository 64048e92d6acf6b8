// The sources that a run verifies with: what --against and the configurations name.
// The caller owns the Sources, which own all that they open. A zeroed one is ready for use.
#pragma once

#include "engine/config/project.h"
#include "verify/verifier.h"

typedef struct {
    const char *path;
    Index *index;
} NamedIndex;

typedef struct {
    LIST(NamedIndex) indexes;
    LIST(Verifier *) verifiers;
    const char *error; // why one of them could not be opened; nothing may be checked then
    Arena arena;
} Sources;

// Gives a verifier to each of the project's profiles that needs one and has none.
void sources_open(Sources *sources, Project *project);

// Calls `report` for each source that failed while it was in use.
void sources_report_failures(Sources *sources,
                             void (*report)(void *user, const char *source, const char *message),
                             void *user);

void sources_free(Sources *sources);
