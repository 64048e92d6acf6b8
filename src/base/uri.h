// Paths as URIs, which editors and SARIF use. The arena owns all results.
#pragma once

#include "base/arena.h"

// NULL unless it names a file that this system can open.
const char *uri_to_path(Arena *arena, const char *uri);

// A "file:" URI for an absolute path, and a relative reference for any other.
const char *uri_of_path(Arena *arena, const char *path);
