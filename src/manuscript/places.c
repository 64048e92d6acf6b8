#include "manuscript/places.h"

#include "base/listing.h"
#include "base/path.h"
#include "manuscript/kind.h"
#include "os/file.h"
#include "os/process.h"

bool disk_has(Disk disk, const char *path) {
    return os_path_kind(path) == OS_REGULAR_FILE ||
           (disk.memory && memory_files_find(disk.memory, path_absolute(disk.arena, path)));
}

static const char *path_in(Arena *arena, const char *folder, const char *name) {
    const char *home = slice_starts(slice_of(name), "~/") ? os_environment("HOME") : NULL;
    return home ? path_join(arena, home, name + 2) : path_join(arena, folder, name);
}

const char *disk_find(Disk disk, const Strings *folders, const char *name, const char *ending) {
    for (size_t i = 0; i < folders->count; i++) {
        const char *path = path_in(disk.arena, folders->items[i], name);
        const char *with_ending = arena_format(disk.arena, "%s%s", path, ending);
        if (disk_has(disk, with_ending)) {
            return with_ending;
        }
        if (ending[0] && disk_has(disk, path)) {
            return path;
        }
    }
    return NULL;
}

const char *disk_find_folded(Disk disk, const Strings *folders, const char *name,
                             const char *ending) {
    Slice plain = file_name_of(name);
    Slice with_ending = slice_of(arena_format(disk.arena, "%s%s", plain.data, ending));
    Strings files = {0};
    for (size_t i = 0; i < folders->count; i++) {
        const char *path = path_in(disk.arena, folders->items[i], name);
        list_folder(disk.arena, path_folder(disk.arena, path), 0, &files);
    }
    const char *found = NULL;
    for (size_t i = 0; i < files.count && !found; i++) {
        Slice other = file_name_of(files.items[i]);
        bool fits = slice_equals_folded(other, with_ending) || slice_equals_folded(other, plain);
        found = fits && disk_has(disk, files.items[i]) ? files.items[i] : NULL;
    }
    LIST_FREE(&files);
    return found;
}

void list_folder(Arena *arena, const char *folder, size_t depth, Strings *paths) {
    Strings entries = {0};
    list_visible(arena, folder, &entries);
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i];
        if (depth == 0 || os_path_kind(path) != OS_FOLDER) {
            LIST_PUSH(paths, path);
        } else if (file_name_of(path).data[0] != '_') {
            list_folder(arena, path, depth - 1, paths);
        }
    }
    LIST_FREE(&entries);
}
