// Numbered path patterns, of which there may be thousands: only those that share some plain text
// with a path are tried on it. The caller owns a PathPatterns, which borrows its patterns. A zeroed
// one is empty.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "base/table.h"

typedef LIST(size_t) Numbers;

typedef struct {
    Table by_text; // each pattern, under a stretch of it that has no wildcard
    Numbers sizes; // of those stretches, each once
    Arena arena;
} PathPatterns;

// Gives the number to each of the patterns, which are as for path_matches.
void path_patterns_add(PathPatterns *set, const Strings *patterns, size_t number);

// The numbers of the patterns that match a relative path, rising, and each once. The caller frees
// the list.
Numbers path_patterns_match(const PathPatterns *set, const char *path);

void path_patterns_free(PathPatterns *set);
