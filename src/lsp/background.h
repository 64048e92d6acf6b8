// Verification in the editor. A check only reads the memo. When the user pauses, the citations
// that it lacks go to a thread of their own, and the files are checked again once that is done.
// The caller owns a Background, which must not move. A zeroed one is idle.
#pragma once

#include "engine/sources.h"
#include "lsp/state.h"
#include "os/thread.h"

typedef struct {
    // While `thread` runs, these three are its own.
    Errand errand;
    Sources sources;
    bool asks_registries;

    OsThread *thread;
    atomic_bool is_done;
    atomic_bool is_cancelled;
    bool is_out_of_memory;
    Watch watch;    // on the files that the answers came from
    double started; // when the oldest answer came, by the stopwatch; 0 if none has
    bool has_failed;
} Background;

// Takes the next step, if there is one. Call it whenever the client has been quiet for a while.
void background_advance(Background *background, Session *session);

void background_free(Background *background);
