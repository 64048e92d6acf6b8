// Finds one journal under several names in a collection. The caller owns a Journals, which keeps
// each name once, up to a limit; a zeroed one is ready for use.
#pragma once

#include "model/diagnose.h"
#include "works/words.h"

typedef struct {
    Table names;       // as they are printed
    Table by_initials; // the latest of a chain of names
    Arena arena;
    WordPool pool;
} Journals;

// Records come in the collection's order, with `head` filled in.
void journals_add(Journals *journals, const Context *context);

void journals_free(Journals *journals);
