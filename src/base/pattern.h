// A compiled PCRE2 pattern over UTF-8, with a limit on the work of one match.
// The caller owns a Pattern. Any number of threads may match with it at once.
#pragma once

#include "base/slice.h"

typedef struct Pattern Pattern;

typedef enum { PATTERN_ABSENT, PATTERN_FOUND, PATTERN_GAVE_UP } PatternResult;

typedef enum {
    PATTERN_BYTES,      // for one look at a few raw bytes: quick to compile
    PATTERN_MANY_BYTES, // for a long look at them: compiled to machine code
    PATTERN_TEXT,       // for many looks at Unicode text: the same
} PatternUse;

// On a fault, returns NULL and sets `*error`, which the caller frees.
Pattern *pattern_compile(Slice source, PatternUse use, char **error);

// Sets `*match`, if given, to the part of `text` that matched.
PatternResult pattern_find(const Pattern *pattern, Slice text, Slice *match);

void pattern_free(Pattern *pattern);
