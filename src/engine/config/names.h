// The words that options and settings may use, and what to say of one that is not among them.
// Every list of names ends with NULL. The arena owns the lists and text that are made here.
#pragma once

#include "base/arena.h"
#include "base/list.h"

// Indexed by Level.
extern const char *const LEVEL_NAMES[];

// Indexed by Level too, with "never" in the place of LEVEL_OFF.
extern const char *const FAIL_ON_NAMES[];

const char *const *format_names(Arena *arena);
const char *const *dialect_names(Arena *arena);
const char *const *role_names(Arena *arena);

// The built-in rules and `others`, each with its family.
const char *const *selector_names(Arena *arena, const Strings *others);

// The index of `word`, or else of the final NULL.
size_t index_of_name(const char *const *names, const char *word);

// `unknown rule "isbn-checksun"; did you mean "isbn-checksum"?`
const char *describe_unknown(Arena *arena, const char *noun, const char *word,
                             const char *const *known);
