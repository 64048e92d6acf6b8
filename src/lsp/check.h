// Runs the engine on an open file, and keeps what it finds.
#pragma once

#include "lsp/workspace.h"

// Renews the result of the file, and of the open files that share a collection with it.
// Returns a problem that no open file had before, which the caller frees, or NULL.
char *check_open_file(Workspace *workspace, OpenFile *file);
