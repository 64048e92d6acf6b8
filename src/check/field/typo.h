// Unknown fields whose names are slips for known ones. Such a field is neither merely unknown, nor
// is the one that was meant missing.
#pragma once

#include "base/nearest.h"
#include "check/check.h"

enum { MOST_TYPOS = 8 };

typedef struct {
    struct {
        const Field *field;
        Slice meant;
    } items[MOST_TYPOS];
    size_t count;
} Typos;

// The name that an unknown field was meant to have, or an empty slice.
Slice name_meant(const Context *context, const Field *field);

// Finds the first few in the context's record, and reports nothing.
void find_typos(const Context *context, Typos *typos);

// Whether one of them was meant as one of `choices`, as in "author|editor".
bool typos_supply(const Context *context, const Typos *typos, Slice choices);

// A search that allows as many slips as a name of this length may have.
static inline Nearest search_for_name(Slice typed) {
    return (Nearest){.typed = typed, .distance = typed.size >= 8 ? 2 : 1};
}
