// Finds the first of several items that have one hash, within one record. The arena owns it.
#pragma once

#include "base/arena.h"

typedef struct {
    uint64_t hash;
    const void *item;
} TallySlot;

typedef struct {
    TallySlot *slots;
    size_t mask;
} Tally;

// Has room for `most` items.
static inline Tally tally_new(Arena *arena, size_t most) {
    size_t size = 4;
    while (size < most + most / 2 + 1) {
        size *= 2;
    }
    return (Tally){ARENA_NEW(arena, TallySlot, size), size - 1};
}

// The earlier item with this hash. If there is none, keeps `item` and returns NULL.
static inline const void *tally_add(Tally *tally, uint64_t hash, const void *item) {
    for (size_t at = (size_t)hash;; at++) {
        TallySlot *slot = &tally->slots[at & tally->mask];
        if (!slot->item) {
            *slot = (TallySlot){hash, item};
            return NULL;
        }
        if (slot->hash == hash) {
            return slot->item;
        }
    }
}
