// Finds the files in a folder and below it, in the order of their names.
#pragma once

#include "base/arena.h"
#include "base/table.h"

typedef struct {
    Arena *arena;  // owns the paths that are passed on
    Table visited; // folders by their resolved path; the caller frees it
    void *user;
    bool (*wants)(void *user, const char *absolute);
    // `failure` says why the path could not be examined, or is NULL for a regular file.
    void (*found)(void *user, const char *path, const char *failure);
} FolderWalk;

// Follows symbolic links. Passes over hidden entries, special files and folders already visited.
void walk_folder(FolderWalk *walk, const char *folder);
