// Finds a landing page or an OCLC number that two records of a collection have. The caller owns an
// OwnIdentifiers, which keeps a hash and a place for each; a zeroed one is ready for use.
#pragma once

#include "model/diagnose.h"

typedef struct {
    Table owners; // by the hash of the identifier
    Arena arena;
} OwnIdentifiers;

// Records come in the collection's order, with `head` filled in.
void own_identifiers_add(OwnIdentifiers *identifiers, const Context *context);

void own_identifiers_free(OwnIdentifiers *identifiers);
