// The language server.
#pragma once

#include "engine/config/project.h"

// Speaks LSP on standard input and output until it is told to exit or its input closes.
// Returns the exit status.
int lsp_serve(const Choices *choices);
