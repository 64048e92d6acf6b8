#include "engine/walk.h"

#include "base/path.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void fail_with_errno(FolderWalk *walk, const char *path) {
    walk->found(walk->user, path, arena_copy(walk->arena, slice_of(strerror(errno))).data);
}

static void visit(FolderWalk *walk, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        // Repositories hold dangling links to all sorts of things. Only a bibliography's is ours.
        if (errno != ENOENT || slice_ends_folded(slice_of(path), ".bib")) {
            fail_with_errno(walk, path);
        }
    } else if (S_ISDIR(status.st_mode)) {
        walk_folder(walk, path);
    } else if (S_ISREG(status.st_mode)) {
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
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, by_name);
    if (count < 0) {
        fail_with_errno(walk, folder);
    }
    *is_open = true;
    for (int i = 0; i < count; i++) {
        const char *path = path_join(walk->arena, folder, entries[i]->d_name);
        free(entries[i]);
        if (walk->wants(walk->user, path)) {
            visit(walk, path);
        }
    }
    *is_open = false;
    free((void *)entries);
}
