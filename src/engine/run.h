// What a caller asks of the engine, and how it is told the results.
#pragma once

#include "engine/job.h"
#include "engine/passed.h"

typedef struct {
    const Plan *plan;
    size_t jobs;    // how many threads may work; with 1, none is started
    bool is_trial;  // the text is not final, so it is not compared with the citations
    bool read_only; // records are read, but no check runs on them
    Passed *passed; // or NULL

    // Called one at a time, in the plan's order, though not always on the caller's thread.
    // All arguments are borrowed for the call.
    void *user;
    // The batch's findings are filtered, placed and sorted. Returning false ends the run.
    bool (*on_batch)(void *user, Batch *batch, const Target *target);
    void (*on_file)(void *user, const Outcome *outcome);
} Run;
