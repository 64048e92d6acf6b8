#include "report/repository.h"

#include "base/path.h"
#include "os/file.h"

static const char *find_top(Arena *arena) {
    const char *working = path_resolved(arena, ".");
    for (const char *folder = working; !path_is_root(folder); folder = path_folder(arena, folder)) {
        if (os_path_exists(path_join(arena, folder, ".git"))) {
            return folder;
        }
    }
    return working;
}

const char *repository_name(Repository *repository, const char *path) {
    char *name = table_get(&repository->names, slice_of(path));
    if (name) {
        return name;
    }
    Arena *arena = &repository->arena;
    if (!repository->top) {
        repository->top = find_top(arena);
    }
    const char *resolved = path_resolved(arena, path);
    const char *relative = path_relative(arena, resolved, repository->top);
    bool is_outside = strcmp(relative, "..") == 0 || slice_starts(slice_of(relative), "../");
    name = arena_format(arena, "%s", is_outside ? resolved : relative);
    table_slot(&repository->names, arena_copy(arena, slice_of(path)))->value = name;
    return name;
}

void repository_free(Repository *repository) {
    table_free(&repository->names);
    arena_free(&repository->arena);
}
