#include "engine/walk.h"

#include "base/listing.h"
#include "base/path.h"
#include "os/file.h"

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
    Strings entries = {0};
    OsError error = list_visible(walk->arena, folder, &entries);
    if (error) {
        walk->found(walk->user, folder, os_error_text(error));
    }
    *is_open = true;
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = file_name_of(entries.items[i]).data;
        if (walk->wants(walk->user, path_join(walk->arena, resolved.data, name))) {
            visit(walk, entries.items[i]);
        }
    }
    *is_open = false;
    LIST_FREE(&entries);
}
