// What a folder holds.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "os/error.h"

// Fills an empty list with the paths of a folder's entries that are not hidden, in name order.
// The arena owns the paths, and the caller frees the list, also after an error.
OsError list_visible(Arena *arena, const char *folder, Strings *paths);
