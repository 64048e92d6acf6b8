// House rules, which a rule pack defines as data. The pack owns them.
#pragma once

#include "base/pattern.h"
#include "model/diagnose.h"

typedef enum { HOUSE_REQUIRE, HOUSE_FORBID, HOUSE_PRESENT, HOUSE_ONE_OF } HouseKind;

typedef struct {
    Rule rule;
    HouseKind kind;
    const char *message; // the pack's own words, or NULL

    // It looks at the fields that have one of these labels or roles.
    Strings fields;
    Roles roles;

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
