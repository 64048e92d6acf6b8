#include "os/replace.h"

#include "os/windows/system.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { MOST_NAMES_TRIED = 10000, LARGEST_WRITE = 1 << 30 };

static bool write_all(HANDLE file, const char *bytes, size_t size) {
    for (DWORD count = 0; size > 0; bytes += count, size -= count) {
        if (!WriteFile(file, bytes, size < LARGEST_WRITE ? (DWORD)size : LARGEST_WRITE, &count,
                       NULL)) {
            return false;
        }
    }
    return true;
}

static HANDLE create_beside(const char *path, WidePath *temporary) {
    int folder_size = (int)(strrchr(path, '/') - path);
    HANDLE file = INVALID_HANDLE_VALUE;
    int attempt = 0;
    do {
        char name[OS_PATH_BYTES + 64];
        snprintf(name, sizeof name, "%.*s/.citevet-%lu-%d", folder_size, path,
                 GetCurrentProcessId(), attempt);
        file = CreateFileW(widen(name, temporary), GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    } while (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_EXISTS &&
             ++attempt < MOST_NAMES_TRIED);
    return file;
}

// ReplaceFile() keeps the old file's permissions and attributes. It declines if there is no old
// file, or after it has removed that and cannot move the new one; a plain move serves in both
// cases.
static bool move_over(const wchar_t *temporary, const wchar_t *path, bool *old_is_gone) {
    if (ReplaceFileW(path, temporary, NULL, 0, NULL, NULL)) {
        return true;
    }
    DWORD error = GetLastError();
    *old_is_gone =
        error == ERROR_UNABLE_TO_MOVE_REPLACEMENT || error == ERROR_UNABLE_TO_MOVE_REPLACEMENT_2;
    return (*old_is_gone || error == ERROR_FILE_NOT_FOUND) &&
           MoveFileExW(temporary, path, MOVEFILE_WRITE_THROUGH);
}

OsReplaceResult os_replace(const OsReplacement *replacement, OsError *error) {
    WidePath temporary;
    HANDLE file = create_beside(replacement->path, &temporary);
    *error = error_unless(file != INVALID_HANDLE_VALUE);
    if (*error) {
        return OS_NOT_CREATED;
    }
    *error = error_unless(write_all(file, replacement->bytes, replacement->size) &&
                          FlushFileBuffers(file));
    CloseHandle(file);
    bool old_is_gone = false;
    if (!*error && (!replacement->confirm || replacement->confirm(replacement->user))) {
        WidePath path;
        *error =
            error_unless(move_over(temporary.text, widen(replacement->path, &path), &old_is_gone));
        if (!*error) {
            return OS_REPLACED;
        }
    }
    if (!old_is_gone) { // or else it is the only copy
        DeleteFileW(temporary.text);
    }
    return *error ? OS_NOT_WRITTEN : OS_CALLED_OFF;
}
