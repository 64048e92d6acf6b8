#include "os/folder.h"

#include "os/file.h"
#include "os/process.h"
#include "os/windows/system.h"

#include <errno.h>
#include <string.h>

OsError os_folder_list(const char *path, void (*found)(void *user, const char *name), void *user) {
    char name[OS_PATH_BYTES];
    if (snprintf(name, sizeof name, "%s/*", path) >= OS_PATH_BYTES) {
        return ENAMETOOLONG;
    }
    WidePath wide;
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(widen(name, &wide), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        // The root of an empty drive has not even ".".
        return error_unless(GetLastError() == ERROR_FILE_NOT_FOUND);
    }
    do {
        if (narrow(entry.cFileName, name) && strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            found(user, name);
        }
    } while (FindNextFileW(search, &entry));
    OsError error = error_unless(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return error;
}

OsError os_folder_make(const char *path) {
    char part[OS_PATH_BYTES];
    size_t size = strlen(path);
    if (size >= sizeof part) {
        return ENAMETOOLONG;
    }
    for (size_t end = os_path_root_size(path) + 1; end <= size; end++) {
        if (end == size || path[end] == '/') {
            memcpy(part, path, end);
            part[end] = '\0';
            WidePath wide;
            OsError error = error_unless(CreateDirectoryW(widen(part, &wide), NULL));
            if (error && os_path_kind(part) != OS_FOLDER) {
                return error == EEXIST ? ENOTDIR : error;
            }
        }
    }
    return 0;
}

bool os_cache_folder(char path[OS_PATH_BYTES]) {
    const char *chosen = os_environment("XDG_CACHE_HOME");
    const char *base =
        chosen && os_path_root_size(chosen) ? chosen : os_environment("LOCALAPPDATA");
    if (!base || snprintf(path, OS_PATH_BYTES, "%s/citevet", base) >= OS_PATH_BYTES) {
        return false;
    }
    use_forward_slashes(path);
    return true;
}
