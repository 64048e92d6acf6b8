// Names files as a code host knows them: from the top of the repository, with links resolved.
// The top is the nearest folder with a .git at or above the working folder, or else that folder.
// A Repository owns the names that it returns. A zeroed one is ready for use.
#pragma once

#include "base/arena.h"
#include "base/table.h"

typedef struct {
    const char *top;
    Table names; // by the path as given
    Arena arena;
} Repository;

// The name is absolute if the file lies outside the repository.
const char *repository_name(Repository *repository, const char *path);

void repository_free(Repository *repository);
