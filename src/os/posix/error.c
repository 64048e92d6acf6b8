#include "os/error.h"

#include <errno.h>
#include <string.h>

const char *os_error_text(OsError error) {
    return strerror(error);
}

bool os_error_is_missing(OsError error) {
    return error == ENOENT;
}

bool os_error_is_closed_pipe(OsError error, FILE *stream) {
    (void)stream;
    return error == EPIPE;
}
