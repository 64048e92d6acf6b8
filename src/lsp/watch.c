#include "lsp/watch.h"

#include "os/file.h"

void watch_add(Watch *watch, const char *path) {
    if (!table_get(&watch->stamps, slice_of(path))) {
        table_slot(&watch->stamps, arena_copy(&watch->arena, slice_of(path)))->value =
            ARENA_NEW(&watch->arena, OsFileInfo, 1);
    }
}

bool watch_look(Watch *watch) {
    bool changed = false;
    for (size_t i = 0; i < watch->stamps.capacity; i++) {
        const TableSlot *slot = &watch->stamps.slots[i];
        if (slot->value) {
            OsFileInfo *known = slot->value;
            OsFileInfo now;
            os_path_info(slot->key.data, &now);
            changed |= now.number != known->number || now.size != known->size ||
                       now.changed != known->changed;
            *known = now;
        }
    }
    return changed;
}

void watch_free(Watch *watch) {
    table_free(&watch->stamps);
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
