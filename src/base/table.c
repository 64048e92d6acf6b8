#include "base/table.h"

#include "base/hash.h"
#include "base/memory.h"

static uint64_t hash_key(const Table *table, Slice key) {
    return table->folded ? hash_folded(key) : hash_slice(key);
}

static TableSlot *probe(const Table *table, Slice key, uint64_t hash) {
    for (size_t at = (size_t)hash;; at++) {
        TableSlot *slot = &table->slots[at & (table->capacity - 1)];
        if (!slot->key.data) {
            return slot;
        }
        if (slot->hash == hash &&
            (table->folded ? slice_equals_folded(slot->key, key) : slice_equals(slot->key, key))) {
            return slot;
        }
    }
}

void table_reserve(Table *table, size_t count) {
    Table old = *table;
    while (count * 4 > table->capacity * 3) {
        table->capacity = larger(table->capacity * 2, 16);
    }
    if (table->capacity == old.capacity) {
        return;
    }
    table->slots = allocate_zeroed(table->capacity, sizeof *table->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].key.data) {
            *probe(table, old.slots[i].key, old.slots[i].hash) = old.slots[i];
        }
    }
    free(old.slots);
}

void *table_get(const Table *table, Slice key) {
    return table->count ? probe(table, key, hash_key(table, key))->value : NULL;
}

TableSlot *table_slot(Table *table, Slice key) {
    table_reserve(table, table->count + 1);
    uint64_t hash = hash_key(table, key);
    TableSlot *slot = probe(table, key, hash);
    if (!slot->key.data) {
        *slot = (TableSlot){.key = key.data ? key : SLICE(""), .hash = hash};
        table->count++;
    }
    return slot;
}

void table_free(Table *table) {
    free(table->slots);
    *table = (Table){.folded = table->folded};
}
