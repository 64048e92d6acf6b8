// Listing and making folders.
#pragma once

#include "os/error.h"
#include "os/path.h"

// Calls `found` with each name in a folder but "." and "..", in no particular order.
OsError os_folder_list(const char *path, void (*found)(void *user, const char *name), void *user);

// Makes a folder and any that lead to it, for this user alone. It may exist already.
OsError os_folder_make(const char *path);

// Writes where citevet's cache belongs, which need not exist. False if the user has no such place.
bool os_cache_folder(char path[OS_PATH_BYTES]);
