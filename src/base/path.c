#include "base/path.h"

#include "base/buffer.h"
#include "os/path.h"
#include "os/pattern.h"

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (os_path_root_size(name) > 0 || strcmp(folder, ".") == 0) {
        return arena_copy(arena, slice_of(name)).data;
    }
    return arena_format(arena, "%s%s%s", folder, slice_ends(slice_of(folder), "/") ? "" : "/",
                        name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash) {
        return ".";
    }
    size_t size = larger((size_t)(slash - path), os_path_root_size(path));
    return arena_copy(arena, (Slice){path, size}).data;
}

Slice file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slice_of(slash ? slash + 1 : path);
}

bool path_is_root(const char *path) {
    return path[0] != '\0' && path[os_path_root_size(path)] == '\0';
}

static const char *real_path(Arena *arena, const char *path) {
    char resolved[OS_PATH_BYTES];
    return os_path_resolve(path, resolved) ? arena_copy(arena, slice_of(resolved)).data : NULL;
}

const char *path_absolute(Arena *arena, const char *path) {
    const char *name = file_name_of(path).data;
    bool names_folder = name[0] == '\0' || strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
    const char *whole = names_folder ? real_path(arena, path) : NULL;
    if (whole || strcmp(path, ".") == 0 || strlen(path) >= OS_PATH_BYTES) {
        return whole ? whole : "/";
    }
    const char *folder = path_resolved(arena, path_folder(arena, path));
    if (names_folder) {
        return strcmp(name, "..") == 0 ? path_folder(arena, folder) : folder;
    }
    return path_join(arena, folder, name);
}

const char *path_resolved(Arena *arena, const char *path) {
    const char *resolved = real_path(arena, path);
    return resolved ? resolved : path_absolute(arena, path);
}

const char *path_relative(Arena *arena, const char *path, const char *folder) {
    size_t root_size = os_path_root_size(path);
    if (strncmp(path, folder, root_size) != 0) {
        return arena_copy(arena, slice_of(path)).data; // it is on another drive
    }
    Slice target = slice_from(slice_of(path), root_size);
    Slice base = slice_from(slice_of(folder), root_size);
    while (base.size > 0) {
        Slice target_rest = target;
        Slice base_rest = base;
        if (!slice_equals(slice_split(&target_rest, '/'), slice_split(&base_rest, '/'))) {
            break;
        }
        target = target_rest;
        base = base_rest;
    }
    Buffer way = {0};
    for (; base.size > 0; slice_split(&base, '/')) {
        buffer_add_string(&way, "../");
    }
    buffer_add(&way, target);
    const char *result = way.size ? arena_copy(arena, buffer_slice(&way)).data : ".";
    buffer_free(&way);
    return result;
}

static bool name_matches(Slice pattern, Slice name) {
    char *pattern_text = format_string("%.*s", SLICE_PRINTF(pattern));
    char *name_text = format_string("%.*s", SLICE_PRINTF(name));
    bool matches = os_name_matches(pattern_text, name_text);
    free(pattern_text);
    free(name_text);
    return matches;
}

bool path_matches(const char *pattern_text, const char *path_text) {
    Slice pattern = slice_of(pattern_text);
    Slice path = slice_of(path_text);
    bool anchored = slice_skip(&pattern, "./") || slice_skip(&pattern, "/") ||
                    slice_find_byte(slice_head(pattern, pattern.size - 1), '/') != NOT_FOUND;
    // Where to try again, one folder further on, when what follows the last "**" fails.
    Slice retry_pattern = anchored ? (Slice){0} : pattern;
    Slice retry_path = path;
    while (pattern.size > 0) {
        Slice step = slice_split(&pattern, '/');
        if (slice_is(step, "**")) {
            retry_pattern = pattern;
            retry_path = path;
        } else if (path.size == 0 || !name_matches(step, slice_split(&path, '/'))) {
            slice_split(&retry_path, '/');
            if (!retry_pattern.data || retry_path.size == 0) {
                return false;
            }
            pattern = retry_pattern;
            path = retry_path;
        }
    }
    return true;
}
