// What happens to a batch once it is read: first the work that needs no other batch, on any thread;
// then the work that needs all earlier ones, in order.
#pragma once

#include "engine/run.h"

// What the ordered stage remembers over a whole run. A zeroed one, with `run` set, is ready for
// use.
typedef struct {
    const Run *run;
    Table reported;              // the findings of files that are in several collections
    LIST(const Target *) citing; // for each set of citations, a file that was compared with it
    Table printed;               // the records of such files that a manuscript has cited
    Arena arena;
} Merger;

void stage_check(Delivery *delivery, const Run *run);

// Returns false if the sink wants no more.
bool stage_merge(Merger *merger, Job *job, Delivery *delivery);

// Reports what only the whole run can show, if it was `completed`, and frees the merger.
void stage_finish(Merger *merger, bool completed);
