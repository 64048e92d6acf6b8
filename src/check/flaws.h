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
} Flaws;

// Each notes one more flaw, further on in the value. The replacement is copied.
void flaws_add(Flaws *flaws, Slice part, FixSafety safety, Slice replacement);
void flaws_add_beyond_repair(Flaws *flaws, Slice part);

// The word that holds the first flaw.
Slice flaws_word(const Flaws *flaws);

// A part of the value as it will read once mended.
Slice flaws_mended(const Flaws *flaws, Slice part);

// The end of a message: nothing for a single flaw, else " (and 2 more in this field)".
const char *flaws_others(const Flaws *flaws);

// Gives the finding its fix, if there can be one. Returns whether there is a finding.
bool flaws_fix(const Flaws *flaws, Finding *finding, const char *title);
