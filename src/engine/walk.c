#include "engine/walk.h"

#include "base/list.h"
#include "base/path.h"
#include "os/file.h"
#include "os/folder.h"

typedef struct {
    Arena *arena;
    const char *folder;
    Strings paths;
} Listing;

static void add_if_visible(void *user, const char *name) {
    Listing *listing = user;
    if (name[0] != '.') {
        const char *path = path_join(listing->arena, listing->folder, name);
        LIST_PUSH(&listing->paths, path);
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void visit(FolderWalk *walk, const char *path) {
    OsFileInfo info;
    OsError error = os_path_info(path, &info);
    if (error) {
        // Repositories hold dangling links to all sorts of things. Only a bibliography's is ours.
        if (!os_error_is_missing(error) || slice_ends_folded(slice_of(path), ".bib")) {
            walk->found(walk->user, path, os_error_text(error));
        }
    } else if (info.kind == OS_FOLDER) {
        walk_folder(walk, path);
    } else if (info.kind == OS_REGULAR_FILE) {
        walk->found(walk->user, path, NULL);
    }
}

void walk_folder(FolderWalk *walk, const char *folder) {
    Slice resolved = slice_of(path_resolved(walk->arena, folder));
    bool *is_open = table_get(&walk->visited, resolved);
    if (is_open) {
        if (*is_open) {
            walk->found(walk->user, folder,
                        "this symbolic link makes a loop; remove or exclude it");
        }
        return;
    }
    is_open = table_slot(&walk->visited, resolved)->value = ARENA_NEW(walk->arena, bool, 1);
    Listing listing = {.arena = walk->arena, .folder = folder};
    OsError error = os_folder_list(folder, add_if_visible, &listing);
    if (error) {
        walk->found(walk->user, folder, os_error_text(error));
    }
    if (listing.paths.count > 1) {
        qsort((void *)listing.paths.items, listing.paths.count, sizeof(char *), by_name);
    }
    *is_open = true;
    for (size_t i = 0; i < listing.paths.count; i++) {
        if (walk->wants(walk->user, listing.paths.items[i])) {
            visit(walk, listing.paths.items[i]);
        }
    }
    *is_open = false;
    LIST_FREE(&listing.paths);
}
