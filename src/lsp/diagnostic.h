// Spells findings as the protocol's diagnostics. The caller owns a Speller, which lasts for one
// check. Set `scope` and zero the rest.
#pragma once

#include "lsp/scope.h"

typedef struct {
    const Scope *scope;
    Table elsewhere; // by path: the files that related places are in
    Arena arena;
} Speller;

// Both append one JSON object.
void spell_finding(Speller *speller, OpenFile *file, const Finding *finding, Buffer *out);
void spell_refusal(const char *reason, Buffer *out);

void speller_free(Speller *speller);
