#include "os/error.h"

#include <errno.h>
#include <string.h>

const char *os_error_text(OsError error) {
    // The usual cause is a spreadsheet or a reference manager that has the file open.
    return error == EBUSY ? "Another program is using the file" : strerror(error);
}

bool os_error_is_missing(OsError error) {
    return error == ENOENT;
}
