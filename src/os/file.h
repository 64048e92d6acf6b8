// Reading, writing and asking about files. Bytes are never translated. Symbolic links are followed.
#pragma once

#include "os/error.h"

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum { OS_NOTHING, OS_REGULAR_FILE, OS_FOLDER, OS_SPECIAL_FILE } OsFileKind;

// All zero for what does not exist.
typedef struct {
    OsFileKind kind;
    uint64_t size;
    uint64_t device; // these two tell whether two names are one file
    uint64_t number;
    uint64_t changed; // differs after any change to the file; it is not a date
} OsFileInfo;

OsError os_path_info(const char *path, OsFileInfo *info);
OsError os_standard_input_info(OsFileInfo *info);

// OS_NOTHING also if the path cannot be examined.
OsFileKind os_path_kind(const char *path);

static inline bool os_path_exists(const char *path) {
    return os_path_kind(path) != OS_NOTHING;
}

// 0 if this process may read, or write, what is there.
OsError os_path_readable(const char *path);
OsError os_path_writable(const char *path);

// A file that is open for reading. The caller closes it.
typedef intptr_t OsFile;
#define OS_NO_FILE ((OsFile)-1)

OsError os_file_open(const char *path, OsFile *file);
OsError os_file_open_standard_input(OsFile *file); // closing it leaves standard input open
OsError os_file_info(OsFile file, OsFileInfo *info);

// Waits for up to `size` bytes, and sets `*count` to how many came: 0 only at the end.
OsError os_file_read(OsFile file, char *out, size_t size, size_t *count);

void os_file_close(OsFile file);

// Makes or empties a file, and opens it for writing. The caller calls fclose().
OsError os_file_create(const char *path, FILE **stream);

OsError os_file_remove(const char *path);
