// Follows what has changed in a text over several rounds of edits, and writes it as a unified diff.
// The caller owns a Patch, and frees it as any list. A zeroed Patch is empty.
#pragma once

#include "engine/fix/edits.h"

typedef struct {
    Span before; // in the original text
    Span after;  // in the present one
} Difference;

typedef LIST(Difference) Patch;

// Notes edits to the present text, which edits_apply has put in order.
void patch_add(Patch *patch, const EditSet *edits);

// Appends the lines that name the file, as git reads them.
void patch_write_header(const char *path, Buffer *out);

void patch_write_hunks(const Patch *patch, Slice before, Slice after, Buffer *out);
