// Between file URIs and absolute paths. The arena owns the results.
#pragma once

#include "base/arena.h"

// NULL if the URI names no file on this machine.
const char *uri_to_path(Arena *arena, const char *uri);

const char *uri_of_path(Arena *arena, const char *path);
