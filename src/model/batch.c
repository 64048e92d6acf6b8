#include "model/batch.h"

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
    *batch = (Batch){0};
}
