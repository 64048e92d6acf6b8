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

    // What the head of its page says. docs/extending.md explains each.
    bool is_of_syntax;         // it is found as a file is read, and no check can affect it
    bool is_shared_by_records; // its fingerprint leaves out the record and the field
    bool has_no_subject;       // its fingerprint leaves out the faulty text
    bool may_need_other_files; // --together may resolve it
} Rule;

// In the order of their names, indexed by RuleId.
extern const Rule RULES[RULE_COUNT];

// "off", "note", "warning" or "error".
const char *level_name(Level level);

// LEVEL_COUNT if no level has this name.
Level level_named(Slice name);

// Whether `selector` is the rule's name, or its family: the name's first word.
bool rule_matches(const Rule *rule, Slice selector);
