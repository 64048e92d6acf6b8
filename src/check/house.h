// House rules, which a rule pack defines as data. The pack owns them.
#pragma once

#include "base/pattern.h"
#include "model/diagnose.h"

#include <stdatomic.h>

typedef enum { HOUSE_REQUIRE, HOUSE_FORBID, HOUSE_PRESENT, HOUSE_ONE_OF } HouseKind;

// What a rule has met in a run so far. Any thread may set these.
typedef struct {
    atomic_bool met_format;      // a record in one of its formats
    atomic_bool met_open_format; // one that may have fields and types that are not described
    atomic_bool met_table;
    atomic_bool *met_fields; // for each of the rule's
    atomic_bool *met_types;
    atomic_bool applied; // it has judged a value or a record
} HouseUse;

typedef struct {
    Rule rule;
    Slice source; // its text in the pack
    HouseUse *use;
    HouseKind kind;
    const char *message; // the pack's own words, or NULL

    // It looks at the fields that have one of these labels or roles.
    Strings fields;
    Roles roles;
    const char *each; // where they must be present: "author", "editor" or a group's label; or NULL

    Pattern *pattern;
    const char *pattern_text;
    Strings values;

    Strings formats; // empty for all
    Strings types;   // empty for all
    bool references; // whether it also applies to the works that a record cites
} HouseRule;

// Checks the context's record and its children.
void check_house_rule(const Context *context, const HouseRule *rule, Level level);

// A sentence that says what the rule demands, for its help.
const char *house_rule_demand(const HouseRule *rule, Arena *arena);
