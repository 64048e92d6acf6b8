// Patterns for the names of files. On Windows they ignore case, as its files do.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Whether one part of a path matches a pattern with "*", "?" and "[…]".
bool os_name_matches(const char *pattern, const char *name);

// Calls `found` with each existing path that matches such a pattern, in order. Returns how many.
size_t os_path_expand(const char *pattern, void (*found)(void *user, const char *path), void *user);
