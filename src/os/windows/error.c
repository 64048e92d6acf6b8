#include "os/error.h"

#include "os/windows/system.h"

#include <errno.h>
#include <io.h>
#include <string.h>

const char *os_error_text(OsError error) {
    // The usual cause is a spreadsheet or a reference manager that has the file open.
    return error == EBUSY ? "Another program is using the file" : strerror(error);
}

bool os_error_is_missing(OsError error) {
    return error == ENOENT;
}

// The C library has no errno for ERROR_NO_DATA, "the pipe is being closed", and gives EINVAL.
bool os_error_is_closed_pipe(OsError error, FILE *stream) {
    HANDLE handle = (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
    return error == EPIPE || (error == EINVAL && GetFileType(handle) == FILE_TYPE_PIPE);
}
