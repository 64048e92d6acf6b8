// Why a call to the system failed. The headers of src/os are all that the rest of citevet knows of
// the system; posix/ implements them, and another system's folder holds the files that differ.
#pragma once

#include <stdbool.h>
#include <stdio.h>

// 0 for success, or a value of errno.
typedef int OsError;

// In words for the user. The text is static.
const char *os_error_text(OsError error);

// Whether the path names nothing.
bool os_error_is_missing(OsError error);

// Whether a write to the stream failed because its reader has gone.
bool os_error_is_closed_pipe(OsError error, FILE *stream);
