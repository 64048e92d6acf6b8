// The fixes that can be made to one text at once. An EditSet owns copies of what it takes.
// A zeroed EditSet is empty.
#pragma once

#include "model/batch.h"

typedef struct {
    Span span;
    Slice text;
} Change;

typedef struct {
    LIST(Change) changes; // in order; none touches another
    size_t fixes;
    Arena arena;
} EditSet;

// Takes all of the fix's edits, unless one overlaps or touches an edit already taken. Such a fix is
// offered again by a check of the changed text. Fixes should come in the order of their findings.
bool edits_take(EditSet *set, const Fix *fix);

// Appends `text` with the changes made.
void edits_apply(const EditSet *set, Slice text, Buffer *out);

void edits_free(EditSet *set);
