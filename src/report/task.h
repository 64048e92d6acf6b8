// A finding as a task for someone who does not have the file open: which work it is in, what the
// field holds, and what it should hold. The worklist and the page say the same through this.
#pragma once

#include "works/work.h"

// Whether it has a fix, in a file that --fix can rewrite.
static inline bool task_can_be_fixed(const Finding *finding) {
    return finding->fix && !(finding->around.batch && finding->around.batch->is_packed);
}

// The work of the finding's top-level record, or NULL if it is in none.
const Work *task_work(const Finding *finding);

// Each appends raw text, or nothing if there is none.
void task_append_title(Buffer *out, const Work *work);
void task_append_people(Buffer *out, const Work *work);

// The field's value; but only the faulty text if that is not in a field, or the value is long.
Slice task_value(const Finding *finding);

// The same as the fix would leave it, or else the fix's title.
void task_append_suggestion(Buffer *out, const Finding *finding);
