// Puts libyaml's account of a syntax error in an author's words, and at its cause.
#pragma once

#include "base/arena.h"

typedef struct {
    Slice text;
    const char *problem; // what libyaml met, and where
    size_t at;
    const char *context; // what it was reading, which may be empty, and where that began
    size_t context_at;
} YamlFault;

// Returns a clause, which is static or in the arena, and sets `*source` to a part of the text.
const char *yaml_explain(const YamlFault *fault, Slice *source, Arena *arena);
