#include "os/path.h"

#include <limits.h>
#include <stdlib.h>

_Static_assert(OS_PATH_BYTES >= PATH_MAX, "realpath() may write PATH_MAX bytes");

size_t os_path_root_size(const char *path) {
    return path[0] == '/';
}

bool os_path_resolve(const char *path, char resolved[OS_PATH_BYTES]) {
    return realpath(path, resolved) != NULL;
}
