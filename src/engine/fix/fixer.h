// Fixes files in memory: checks, applies the fixes that do not collide, and checks again until none
// is left. It writes nothing itself.
#pragma once

#include "engine/fix/draft.h"
#include "engine/passed.h"
#include "engine/plan.h"

typedef struct {
    FixSafety boldest; // the fixes to make: those that are safe, or all
    size_t jobs;
    Passed *passed; // or NULL

    void *user;
    // Called once for each file that has changed: in the plan's order, but for manuscripts last.
    // The draft is borrowed for the call.
    void (*on_fixed)(void *user, const Target *target, const Draft *draft);
    // Called for a file that has fixes, but must be left as it is.
    void (*on_problem)(void *user, const char *path, const char *message);
} Fixer;

void fixer_run(const Fixer *fixer, const Plan *plan);
