// Bytes that are not text in the file's encoding.
#pragma once

#include "model/diagnose.h"

// Reports the first of them in the batch. `encoding` is what the text was converted from, or NULL.
void check_encoding(Batch *batch, const char *encoding);
