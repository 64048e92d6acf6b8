// A hash table from text to pointer. It owns its slots; keys and values are borrowed and must
// outlive it. A zeroed Table is empty; set `folded` before the first use to ignore ASCII case.
#pragma once

#include "base/slice.h"

typedef struct {
    Slice key; // `data` is NULL in a free slot
    uint64_t hash;
    void *value;
} TableSlot;

typedef struct {
    TableSlot *slots;
    size_t capacity;
    size_t count;
    bool folded;
} Table;

// The value stored under `key`, or NULL.
void *table_get(const Table *table, Slice key);

// The slot for `key`, made with a NULL value if there was none. Valid until the next table_slot.
TableSlot *table_slot(Table *table, Slice key);

// Makes room for `count` keys in all, which saves growing step by step.
void table_reserve(Table *table, size_t count);

void table_free(Table *table);
