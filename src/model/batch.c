#include "model/batch.h"

const Pattern *batch_pattern(Batch *batch, const char *source) {
    TableSlot *slot = table_slot(&batch->patterns, slice_of(source));
    if (!slot->value) {
        // The build has compiled it before.
        char *error = NULL;
        slot->value = pattern_compile(slot->key, PATTERN_TEXT, &error);
        free(error);
    }
    return slot->value;
}

Batch batch_lend(const Batch *batch) {
    return (Batch){.path = batch->path,
                   .settings = batch->settings,
                   .format = batch->format,
                   .editing = batch->editing,
                   .is_packed = batch->is_packed,
                   .text = batch->text,
                   .start = batch->start,
                   .origin = batch->origin,
                   .neighbours = batch->neighbours};
}

void batch_take_over(Batch *batch, Batch *lent) {
    for (size_t i = 0; i < lent->findings.count; i++) {
        LIST_PUSH(&batch->findings, lent->findings.items[i]);
    }
    arena_adopt(&batch->arena, &lent->arena);
    batch_free(lent);
}

void batch_reset(Batch *batch) {
    arena_reset(&batch->arena);
    LIST_FREE(&batch->verified.unchecked);
    *batch = (Batch){
        .storage = {batch->storage.data, 0, batch->storage.capacity},
        .records = {batch->records.items, 0, batch->records.capacity},
        .ignores = {batch->ignores.items, 0, batch->ignores.capacity},
        .unread = {batch->unread.items, 0, batch->unread.capacity},
        .record_starts = {batch->record_starts.items, 0, batch->record_starts.capacity},
        .findings = {batch->findings.items, 0, batch->findings.capacity},
        .arena = batch->arena,
        .scratch = batch->scratch,
        .patterns = batch->patterns,
    };
}

void batch_free(Batch *batch) {
    buffer_free(&batch->storage);
    LIST_FREE(&batch->records);
    LIST_FREE(&batch->ignores);
    LIST_FREE(&batch->unread);
    LIST_FREE(&batch->record_starts);
    LIST_FREE(&batch->findings);
    LIST_FREE(&batch->verified.unchecked);
    arena_free(&batch->arena);
    buffer_free(&batch->scratch);
    for (size_t i = 0; i < batch->patterns.capacity; i++) {
        pattern_free(batch->patterns.slots[i].value);
    }
    table_free(&batch->patterns);
    *batch = (Batch){0};
}
