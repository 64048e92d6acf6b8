// Replaces a file so that a kill, a full disk or a failed write loses nothing: the new file is
// written beside the old, flushed, and renamed over it. Owner, permissions and symbolic links stay.
#pragma once

#include "base/buffer.h"

// Appends a file's bytes as they are. Returns NULL, or the reason why not, which the caller frees.
char *read_whole_file(const char *file, Buffer *out);

// If `expected` is given, the file is replaced only while it still holds exactly that.
// On a fault, returns false and sets `*error` to the reason, which the caller frees.
bool replace_file(const char *path, Slice contents, const Slice *expected, char **error);
