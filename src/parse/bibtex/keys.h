// The keys of one collection. The tables borrow keys and records from its files.
#pragma once

#include "model/batch.h"

typedef struct {
    Table folded; // Records by key, and by the aliases in `ids`, ignoring case
    Table exact;  // the same, heeding it; if no file asks for that, only the keys that clash
} Keys;

// The table in which this dialect looks a key up. With none named, either program may find it.
static inline const Table *keys_table(const Keys *keys, const Format *format) {
    return !format->dialect || format_has(format, HABIT_FOLDED_KEYS) ? &keys->folded : &keys->exact;
}

// Fills `keys`, which is zeroed, and links the records whose keys or aliases clash.
void keys_collect(Keys *keys, Batch *const *files, size_t count);

// Gives a record of this file a copy of `link`.
Link *add_link(Batch *file, Record *record, Link link);

void keys_free(Keys *keys);
