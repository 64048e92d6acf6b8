// The registries' answers, kept between runs in the user's cache folder. Within a run no answer
// is lost or expires, whatever happens to that file. The caller owns a Cache.
#pragma once

#include "base/arena.h"

typedef struct Cache Cache;

// In days.
typedef enum {
    LIFE_OF_ABSENCE = 1,
    LIFE_OF_STATUS = 3, // of an answer that would tell of a retraction
    LIFE_OF_FACT = 30,
} Life;

// Answers are kept apart by `origin`, so that a mirror's never stand for the registries' own.
Cache *cache_open(const char *origin);

// Why it cannot hold even this run's answers, or NULL.
const char *cache_failure(const Cache *cache);

// Returns false if there is no fresh answer. The arena owns the answer.
bool cache_get(Cache *cache, Slice question, Arena *arena, Slice *answer);

// An answer is there at once for this run, and for others after the next cache_save.
void cache_put(Cache *cache, Slice question, Slice answer, Life life);
void cache_save(Cache *cache);

void cache_close(Cache *cache);
