// The places where one field has one kind of fault. They make a single finding, whose fix mends
// them all or is not offered. The batch's arena owns the list and all text returned here.
#pragma once

#include "model/diagnose.h"

// Starts out with only the context and the field set.
typedef struct {
    const Context *context;
    const Field *field;
    size_t count;
    Slice first; // a part of the field's value
    bool beyond_repair;
    FixSafety safety;
    struct Repair *repairs;
    struct Repair *last_repair;
} Faults;

// Each notes one more fault, further on in the value. The replacement is copied.
void faults_add(Faults *faults, Slice part, FixSafety safety, Slice replacement);
void faults_add_beyond_repair(Faults *faults, Slice part);

// The word that holds the first fault.
Slice faults_word(const Faults *faults);

// A part of the value as it will read once mended.
Slice faults_mended(const Faults *faults, Slice part);

// The end of a message: nothing for a single fault, else " (and 2 more in this field)".
const char *faults_others(const Faults *faults);

// Gives the finding its fix, if there can be one.
void faults_fix(const Faults *faults, Finding *finding, const char *title);
