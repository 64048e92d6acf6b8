#include "engine/config/schemas.h"

#include "engine/walk.h"
#include "os/file.h"

static bool wants_any(void *user, const char *path) {
    (void)user, (void)path;
    return true;
}

// One that cannot be read is kept, so that its fault is told if it is needed.
static void add_if_schema(void *user, const char *path, const char *failure) {
    (void)failure;
    Slice name = slice_of(path);
    if (name.size > 4 && slice_is_folded(slice_from(name, name.size - 4), ".xsd")) {
        LIST_PUSH((Strings *)user, path);
    }
}

const char *schemas_add(XmlSchemaSet *set, const Strings *paths, Arena *arena) {
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        if (os_path_kind(path) != OS_FOLDER) {
            LIST_PUSH(&set->named, path);
            continue;
        }
        size_t before = set->found.count;
        FolderWalk walk = {
            .arena = arena, .user = &set->found, .wants = wants_any, .found = add_if_schema};
        walk_folder(&walk, path);
        table_free(&walk.visited);
        if (set->found.count == before) {
            return arena_format(arena, "%s: there is no .xsd file in this folder", path);
        }
    }
    return NULL;
}
