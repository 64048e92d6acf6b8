// Lets one thread share out a piece of work among the threads of a pool, and wait for all of it.
// The pool owns the Crew, and its lock and condition.
#pragma once

#include "os/thread.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t size; // how many threads there may be; at most 64
    OsLock *lock;
    OsCondition *changed;
    struct SharedWork *waiting; // that which has parts that nobody has taken
} Crew;

// Into how many parts work on this much text is best divided: 1 if sharing would not pay.
// `crew` may be NULL.
size_t crew_parts(const Crew *crew, size_t bytes);

// `seat` is below the crew's size, and no two parts that run at once have the same. So memory that
// is kept for each seat needs no lock, and is filled by one part after another.
typedef void PartWork(void *argument, size_t part, size_t seat);

// Calls `work` for each part, on this thread and any that is free. The lock must not be held.
void crew_share(Crew *crew, PartWork *work, void *argument, size_t parts);

// For the pool's threads, with the lock held: does one part, if any is waiting.
bool crew_help(Crew *crew);
