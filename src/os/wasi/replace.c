// The files are the web page's own copies, in memory. They have no permissions, and nothing can
// interrupt a write and then read them.
#include "os/replace.h"

#include "os/file.h"

#include <errno.h>

OsReplaceResult os_replace(const OsReplacement *replacement, OsError *error) {
    if (replacement->confirm && !replacement->confirm(replacement->user)) {
        return OS_CALLED_OFF;
    }
    FILE *file = NULL;
    *error = os_file_create(replacement->path, &file);
    if (*error) {
        return OS_NOT_CREATED;
    }
    bool written = fwrite(replacement->bytes, 1, replacement->size, file) == replacement->size;
    *error = fclose(file) == 0 && written ? 0 : errno;
    return *error ? OS_NOT_WRITTEN : OS_REPLACED;
}
