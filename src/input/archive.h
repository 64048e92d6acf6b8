// The files in a zip or tar archive, one after another. The caller owns an Archive.
#pragma once

#include "input/input.h"

typedef struct Archive Archive;

// For an input that `is_archive`, which is borrowed. NULL if libarchive is missing here.
Archive *archive_open(Input *input);

// Moves on to the next file that is not hidden, and gives its path in the archive, which never
// leads out of it. Returns NULL at the end, or on a failure. The text lasts until the next call.
const char *archive_next(Archive *archive);

// Opens that file. It can be read until the archive moves on, and closed at any time.
Input *archive_open_member(Archive *archive, const char *encoding);

// Why the archive could not be read to its end, or NULL.
const char *archive_failure(const Archive *archive);

void archive_close(Archive *archive);
