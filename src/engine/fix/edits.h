// The fixes that can be made to one text at once. An EditSet owns copies of what it takes.
// A zeroed EditSet is empty.
#pragma once

#include "model/batch.h"

typedef struct {
    Span span;
    Slice text;
    size_t number; // keeps two insertions at one place in order
} Change;

typedef struct {
    LIST(Change) changes;
    LIST(uint8_t) claimed; // a bit for each offset that a change touches
    size_t fixes;
    Arena arena;
} EditSet;

// Takes all of the fix's edits, unless one overlaps or touches an edit already taken. Such a fix is
// offered again by a check of the changed text.
bool edits_take(EditSet *set, const Fix *fix);

// Puts the changes in order, and appends `text` with them made.
void edits_apply(EditSet *set, Slice text, Buffer *out);

void edits_free(EditSet *set);
