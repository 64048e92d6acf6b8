#include "lsp/watch.h"

#include <sys/stat.h>

// All zero for a file that does not exist.
typedef struct {
    int64_t inode;
    int64_t size;
    int64_t seconds;
    int64_t nanoseconds;
} Stamp;

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

static Stamp stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return (Stamp){0};
    }
    return (Stamp){(int64_t)status.st_ino, status.st_size, status.st_ctim.tv_sec,
                   status.st_ctim.tv_nsec};
}

void watch_add(Watch *watch, const char *path) {
    if (!table_get(&watch->stamps, slice_of(path))) {
        table_slot(&watch->stamps, arena_copy(&watch->arena, slice_of(path)))->value =
            ARENA_NEW(&watch->arena, Stamp, 1);
    }
}

bool watch_look(Watch *watch) {
    bool changed = false;
    for (size_t i = 0; i < watch->stamps.capacity; i++) {
        const TableSlot *slot = &watch->stamps.slots[i];
        if (slot->value) {
            Stamp now = stamp_of(slot->key.data);
            changed |= memcmp(&now, slot->value, sizeof now) != 0;
            *(Stamp *)slot->value = now;
        }
    }
    return changed;
}

void watch_free(Watch *watch) {
    table_free(&watch->stamps);
    arena_free(&watch->arena);
    *watch = (Watch){0};
}
