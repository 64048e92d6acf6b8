// Rules and their levels. The built-in table is compiled from rules/ and is static;
// a rule pack owns the Rules that it adds.
#pragma once

#include "base/slice.h"
#include "rule_ids.h"

typedef enum { LEVEL_OFF, LEVEL_NOTE, LEVEL_WARNING, LEVEL_ERROR, LEVEL_COUNT } Level;

typedef struct {
    const char *name;
    Level level;         // by default
    const char *summary; // one sentence of plain text
    const char *help;    // Markdown, beginning with the summary
} Rule;

// In the order of their names, indexed by RuleId.
extern const Rule RULES[RULE_COUNT];

// "off", "note", "warning" or "error".
const char *level_name(Level level);

// LEVEL_COUNT if no level has this name.
Level level_named(Slice name);

// Whether `selector` is the rule's name, or its family: the name's first word.
bool rule_matches(const Rule *rule, Slice selector);
