// The checks that one set of levels calls for, sorted by where they apply. An arena owns it, and it
// is read-only, so threads may share it.
#pragma once

#include "check/check.h"

// Stands in the classes of every value, the traits of every field and the habits of every format,
// for the checks that ask for none.
#define ANY_BIT BIT(63)

_Static_assert(TRAIT_COUNT < 64 && HABIT_COUNT < 64, "ANY_BIT needs a bit of its own");

// A check, with what is asked before each call close at hand.
typedef struct {
    uint64_t classes;
    uint64_t traits;
    uint64_t habits;
    Roles roles;
    ByteClasses never_with;
    bool has_conditions; // on a field, besides its classes; or on a record's roles
    bool may_spoil;
    const Check *check;
} Step;

// Each list is ended by a step without a check, which admits everything.
typedef struct Schedule {
    const Step *for_field[ROLE_COUNT];          // by stage
    const Step *for_record[ROLE_COMPONENT + 1]; // by the record's role
} Schedule;

// Leaves out each check that can neither report a rule that is on nor spoil a value for one.
const Schedule *schedule_checks(const Settings *settings, Arena *arena);
