// A check is one row of the table that check/run.c works through. Each is defined beside its code,
//
//     const Check CHECK_ISBN = {.rules = RULE_LIST(…), .roles = ROLES_INIT(…), .check_field = …};
//
// and the build gathers every such definition below this folder. A check reads the record in the
// context, adds findings to its batch, and keeps no state. It never asks which rules are on.
#pragma once

#include "check/role_sets.h"
#include "check/value.h"
#include "model/diagnose.h"

// Looks at one field that has a value. Returns whether the value is spoilt: so wrong that to judge
// or compare it further would only report the same fault again. A note spoils nothing.
typedef bool FieldCheck(const Context *context, const Field *field);

// Looks at a whole record, after its fields and its children have been checked.
typedef void RecordCheck(const Context *context);

// All the checks of one stage see a value, and none can hide another. A value that one stage finds
// spoilt goes to no later stage.
typedef enum {
    STAGE_IDENTITY = -2,   // is it a value at all, and of this field's kind?
    STAGE_CHARACTERS = -1, // did its characters survive the programs that they passed through?
    STAGE_CONTENT = 0,     // everything else
} Stage;

typedef struct {
    const RuleId *rules; // all that it can report: a RULE_LIST

    // Where it applies. One member of each set is enough, and a set that is left out admits all.
    Roles roles;     // of the field; for a record check, of any of the record's fields
    uint64_t habits; // of the format

    // Either a field check…
    FieldCheck *check_field;
    Traits traits;
    ByteClasses classes;
    ByteClasses never_with; // a value that has any of these is passed over
    Stage stage;
    // What a value that it found spoilt would be without that fault, if that is certain; or
    // nothing. The later stages and the record checks judge this, so that it hides no second fault.
    Slice (*mended)(const Context *context, const Field *field);

    // …or a record check.
    RecordCheck *check_record;
    Roles records; // among ROLE_RECORD, ROLE_PARENT, ROLE_REFERENCE and ROLE_COMPONENT
} Check;

#define RULE_LIST(...) ((const RuleId[]){__VA_ARGS__, RULE_COUNT})

// In the order of their names; ended by NULL.
extern const Check *const CHECKS[];
