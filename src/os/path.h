// What differs between systems in the names of files. On all of them, citevet's paths have "/"
// between their parts; base/path.h takes them apart and joins them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { OS_PATH_BYTES = 4096 };

// The size of the root that an absolute path starts with, as in "/" or "C:/". 0 if it is relative.
size_t os_path_root_size(const char *path);

// Writes the absolute path of something that exists, with no symbolic link, "." or "..".
bool os_path_resolve(const char *path, char resolved[OS_PATH_BYTES]);
