// The keys of one collection, and the links between its entries: crossref, xdata and their kin.
#pragma once

#include "model/batch.h"

typedef struct {
    Table exact;  // Records by key, and by the aliases in `ids`
    Table folded; // the same, ignoring case
} Keys;

// The table in which this dialect looks a key up.
static inline const Table *keys_table(const Keys *keys, const Format *format) {
    return format_has(format, HABIT_FOLDED_KEYS) ? &keys->folded : &keys->exact;
}

// Fills `keys`, which is zeroed, sets each record's parent, and reports the links that lead nowhere
// or in a circle.
void links_resolve(Keys *keys, Batch *const *files, size_t count);

void keys_free(Keys *keys);
