#include "os/pattern.h"

#include <fnmatch.h>
#include <glob.h>

bool os_name_matches(const char *pattern, const char *name) {
    return fnmatch(pattern, name, 0) == 0;
}

size_t os_path_expand(const char *pattern, void (*found)(void *user, const char *path),
                      void *user) {
    glob_t paths = {0};
    size_t count = glob(pattern, 0, NULL, &paths) == 0 ? paths.gl_pathc : 0;
    for (size_t i = 0; i < count; i++) {
        found(user, paths.gl_pathv[i]);
    }
    globfree(&paths);
    return count;
}
