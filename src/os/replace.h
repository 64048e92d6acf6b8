// Puts new contents in a file's place in one step, so that a kill or a full disk loses nothing.
// They are written beside it, given its owner and permissions, flushed, and renamed over it.
#pragma once

#include "os/error.h"

#include <stddef.h>

typedef enum { OS_REPLACED, OS_NOT_CREATED, OS_NOT_WRITTEN, OS_CALLED_OFF } OsReplaceResult;

typedef struct {
    const char *path; // absolute, with no symbolic link; the file need not exist
    const char *bytes;
    size_t size;
    bool (*confirm)(void *user); // asked just before the rename; or NULL
    void *user;
} OsReplacement;

// Sets `*error` for OS_NOT_CREATED and OS_NOT_WRITTEN. No temporary file is left in any case.
OsReplaceResult os_replace(const OsReplacement *replacement, OsError *error);
