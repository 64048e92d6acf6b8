#include "base/listing.h"

#include "base/path.h"
#include "os/folder.h"

typedef struct {
    Arena *arena;
    const char *folder;
    Strings *paths;
} Listing;

static void add_if_visible(void *user, const char *name) {
    Listing *listing = user;
    if (name[0] != '.') {
        const char *path = path_join(listing->arena, listing->folder, name);
        LIST_PUSH(listing->paths, path);
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

OsError list_visible(Arena *arena, const char *folder, Strings *paths) {
    Listing listing = {.arena = arena, .folder = folder, .paths = paths};
    OsError error = os_folder_list(folder, add_if_visible, &listing);
    if (paths->count > 1) {
        qsort((void *)paths->items, paths->count, sizeof(char *), by_name);
    }
    return error;
}
