// The public registries as a source. Each answer goes into the cache under its question, and an
// inquiry is then served from there: a question that has no answer there has failed.
// The caller owns the Registries. One thread uses them at a time.
#pragma once

#include "verify/inquiry.h"
#include "verify/online/cache.h"
#include "verify/online/client.h"

typedef struct {
    WebClient *client;
    Cache *cache;
    bool was_missed[SERVICE_COUNT]; // some citation needed an answer that the service did not give
} Registries;

Registries *registries_open(Observer observer);

// Why they cannot be asked at all, or NULL.
const char *registries_error(const Registries *registries);

// Why a needed answer did not come from the service; NULL if all did.
const char *registries_failure(const Registries *registries, ServiceId service);

void registries_close(Registries *registries);

// For identifiers.c and search.c. A question is an identifier, or the path of a search.

// Returns false if there is no answer.
bool answer_get(Registries *registries, ServiceId service, Slice question, Arena *arena,
                Slice *answer);
void answer_put(Registries *registries, ServiceId service, Slice question, Slice answer, Life life);

// Adds the entries of the answer, and returns false if there is no answer.
bool answer_get_entries(Registries *registries, ServiceId service, Slice question, Arena *arena,
                        Entries *entries);

// Notes that the inquiry needed an answer that did not come.
void answer_missed(Registries *registries, ServiceId service, Inquiry *inquiry);
