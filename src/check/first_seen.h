// Finds the first of several items that have one hash, within one record. The arena owns it.
#pragma once

#include "base/arena.h"

typedef struct {
    uint64_t hash;
    const void *item;
} FirstSeenSlot;

typedef struct {
    FirstSeenSlot *slots;
    size_t mask;
} FirstSeen;

// Has room for `most` items.
static inline FirstSeen first_seen_new(Arena *arena, size_t most) {
    size_t size = 4;
    while (size < most + most / 2 + 1) {
        size *= 2;
    }
    return (FirstSeen){ARENA_NEW(arena, FirstSeenSlot, size), size - 1};
}

// The earlier item with this hash. If there is none, keeps `item` and returns NULL.
static inline const void *first_seen_add(FirstSeen *seen, uint64_t hash, const void *item) {
    for (size_t at = (size_t)hash;; at++) {
        FirstSeenSlot *slot = &seen->slots[at & seen->mask];
        if (!slot->item) {
            *slot = (FirstSeenSlot){hash, item};
            return NULL;
        }
        if (slot->hash == hash) {
            return slot->item;
        }
    }
}
