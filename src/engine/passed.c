#include "engine/passed.h"

#include "base/hash.h"
#include "check/duplicate/records.h"
#include "os/thread.h"

// What the checks leave in a field.
typedef struct {
    ByteClasses classes;
    uint8_t flags;
} Marks;

typedef struct {
    uint64_t hash;
    const struct RecordKeys *keys;
    size_t field_count;
    Marks fields[];
} Entry;

struct Passed {
    OsLock *lock;
    Table by_hash;
    Arena arena;
};

Passed *passed_new(void) {
    Passed *passed = allocate_zeroed(1, sizeof *passed);
    passed->lock = obtained(os_lock_new());
    return passed;
}

static Slice key_of(const uint64_t *hash) {
    return (Slice){(const char *)hash, sizeof *hash};
}

static uint64_t hash_record(const Batch *batch, const Record *record, uint64_t hash) {
    if (record->damaged || record->stub || record->links || record_has_role(record, ROLE_LINK)) {
        return 0;
    }
    hash = hash_mix(hash, hash_slice(batch_source(batch, record->span)));
    // Only a macro makes the same text give another field.
    EACH_FIELD (field, record) {
        if (field->flags & FIELD_INDIRECT) {
            hash = hash_mix(hash_mix(hash, field->flags), hash_slice(field->value));
        }
    }
    return hash | 1;
}

static bool restore(const Entry *entry, Record *record) {
    if (!entry || entry->field_count != record->field_count) {
        return false;
    }
    record->keys = entry->keys;
    for (size_t i = 0; i < entry->field_count; i++) {
        record->fields[i].classes = entry->fields[i].classes;
        record->fields[i].flags = entry->fields[i].flags;
    }
    return true;
}

Recall *passed_recall(Passed *passed, Batch *batch) {
    Recall *recalls = ARENA_NEW(&batch->arena, Recall, batch->records.count);
    uint64_t setting = hash_mix(settings_hash(batch->settings), (uintptr_t)batch->format);
    os_lock(passed->lock);
    for (size_t i = 0; i < batch->records.count; i++) {
        Record *record = batch->records.items[i];
        Recall *recall = &recalls[i];
        recall->hash = hash_record(batch, record, setting);
        recall->was_recalled = restore(table_get(&passed->by_hash, key_of(&recall->hash)), record);
    }
    os_unlock(passed->lock);
    return recalls;
}

static void remember(Passed *passed, const Record *record, uint64_t hash) {
    Entry *entry =
        arena_allocate(&passed->arena, sizeof *entry + record->field_count * sizeof(Marks));
    *entry = (Entry){hash, duplicates_copy_keys(record, &passed->arena), record->field_count};
    for (size_t i = 0; i < entry->field_count; i++) {
        entry->fields[i] = (Marks){record->fields[i].classes, record->fields[i].flags};
    }
    table_slot(&passed->by_hash, key_of(&entry->hash))->value = entry;
}

void passed_add(Passed *passed, const Batch *batch, const Recall *recalls) {
    os_lock(passed->lock);
    for (size_t i = 0; i < batch->records.count; i++) {
        if (recalls[i].hash && recalls[i].has_passed) {
            remember(passed, batch->records.items[i], recalls[i].hash);
        }
    }
    os_unlock(passed->lock);
}

void passed_forget(Passed *passed) {
    table_free(&passed->by_hash);
    arena_free(&passed->arena);
}

void passed_free(Passed *passed) {
    if (passed) {
        passed_forget(passed);
        os_lock_free(passed->lock);
        free(passed);
    }
}
