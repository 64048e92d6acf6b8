#include "os/folder.h"

#include "os/file.h"
#include "os/process.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define CACHES_IN_HOME "/Library/Caches"
#else
#define CACHES_IN_HOME "/.cache"
#endif

OsError os_folder_list(const char *path, void (*found)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    if (!folder) {
        return errno;
    }
    for (const struct dirent *entry; errno = 0, (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            found(user, entry->d_name);
        }
    }
    OsError error = errno;
    closedir(folder);
    return error;
}

OsError os_folder_make(const char *path) {
    char part[OS_PATH_BYTES];
    size_t size = strlen(path);
    if (size >= sizeof part) {
        return ENAMETOOLONG;
    }
    for (size_t end = 1; end <= size; end++) {
        if (end == size || path[end] == '/') {
            memcpy(part, path, end);
            part[end] = '\0';
            OsError error = mkdir(part, 0700) == 0 ? 0 : errno;
            if (error && os_path_kind(part) != OS_FOLDER) {
                return error == EEXIST ? ENOTDIR : error;
            }
        }
    }
    return 0;
}

bool os_cache_folder(char path[OS_PATH_BYTES]) {
    // The XDG specification says to ignore a relative path.
    const char *chosen = os_environment("XDG_CACHE_HOME");
    bool is_chosen = chosen && chosen[0] == '/';
    const char *base = is_chosen ? chosen : os_environment("HOME");
    return base && snprintf(path, OS_PATH_BYTES, "%s%s/citevet", base,
                            is_chosen ? "" : CACHES_IN_HOME) < OS_PATH_BYTES;
}
