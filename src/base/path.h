// File names. The arena owns all results.
#pragma once

#include "base/arena.h"

// `name` inside `folder`; just `name` if that is absolute or the folder is ".".
const char *path_join(Arena *arena, const char *folder, const char *name);

// What precedes the last "/": "." if there is none.
const char *path_folder(Arena *arena, const char *path);

// What follows the last "/", as a part of `path`.
Slice file_name_of(const char *path);

// Whether it is a folder that has none above it.
bool path_is_root(const char *path);

// An absolute path with no "." or "..", and no symbolic link before its last part.
// The file need not exist.
const char *path_absolute(Arena *arena, const char *path);

// The same, with the last part resolved too.
const char *path_resolved(Arena *arena, const char *path);

// The way to `path` from `folder`. Both are absolute.
const char *path_relative(Arena *arena, const char *path, const char *folder);

// Whether a relative path, or a folder that it is in, matches a pattern as in .gitignore:
// "*" stays within a name, "**" crosses folders, and a lone name matches at any depth.
bool path_matches(const char *pattern, const char *path);
