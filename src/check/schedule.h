// The checks that one set of levels calls for, sorted by where they apply. An arena owns it, and it
// is read-only, so threads may share it.
#pragma once

#include "check/check.h"

// Stands in every value's classes, for the checks that ask for none.
enum { ANY_CLASS = 1 << 16 };

// A field check, with what is asked of every value close at hand.
typedef struct {
    uint32_t classes;
    bool may_spoil;
    const Check *check;
} Step;

typedef struct Schedule {
    const Step *for_field[ROLE_COUNT];                  // by stage; ended by one without a check
    const Check *const *for_record[ROLE_COMPONENT + 1]; // by the record's role; ended by NULL
} Schedule;

// Leaves out each check that can neither report a rule that is on nor spoil a value for one.
const Schedule *schedule_checks(const Settings *settings, Arena *arena);
