// What the files of this folder share: Windows' header, its UTF-16 names and its error numbers.
#pragma once

#include "os/error.h"
#include "os/path.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

typedef struct {
    wchar_t text[OS_PATH_BYTES];
} WidePath;

// Returns the text of `wide`. That is empty, and so names nothing, if the path is too long.
const wchar_t *widen(const char *path, WidePath *wide);

// Writes a path as citevet spells it. False if it is too long.
bool narrow(const wchar_t *wide, char path[OS_PATH_BYTES]);

void use_forward_slashes(char *path);

// Opens a file or folder that exists, without keeping others from it.
HANDLE open_existing(const char *path, DWORD access);

// 0, or else the last error of this thread.
OsError error_unless(bool succeeded);
