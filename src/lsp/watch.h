// Notices changes to the files that checks have read. Many editors report none, so it looks for
// itself. The caller owns a Watch. A zeroed Watch is empty.
#pragma once

#include "base/arena.h"
#include "base/table.h"

typedef struct {
    Table stamps; // by path
    Arena arena;
} Watch;

// The file need not exist. One that does counts as changed at the next look, since it may have
// changed between being read and being added.
void watch_add(Watch *watch, const char *path);

// Whether any file has changed, come or gone since the last look.
bool watch_look(Watch *watch);

// Leaves it empty.
void watch_free(Watch *watch);
