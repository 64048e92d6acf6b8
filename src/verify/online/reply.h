// What a registry's reply says. Its records go through the same readers as a user's files.
// The caller owns a Reply, which owns all that it points to. A zeroed one is empty.
#pragma once

#include "verify/entry.h"
#include "verify/online/service.h"

// doi.org's word on one DOI.
typedef struct {
    Slice doi;
    Slice agency; // empty if the DOI does not exist
} Registration;

typedef struct {
    Entries entries;
    LIST(Registration) registrations;
    Arena arena;
} Reply;

// Fills an empty reply, or leaves it empty and returns a static reason. A reply with any fault is
// refused whole, since what it lacks would seem not to exist.
const char *reply_read(ServiceId id, Slice body, Reply *reply);

void reply_free(Reply *reply);
