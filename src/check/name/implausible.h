// Names whose parts are in the wrong places, or are no parts of a name.
#pragma once

#include "check/faults.h"

// The implausible names of one field, which make one finding.
typedef struct {
    Faults faults;
    const char *fault; // of the first
    size_t doubtful;   // how many may be right after all, as "Anand N" is in southern India
    bool has_sound;    // another name of the list is in the usual form, and begins with a word
} Implausible;

// Each notes `name`, a part of the field's value, if it is implausible, and returns whether it is.
// The first is for one of a BibTeX list, and the second for a field that holds one name or part.
bool add_implausible_in_list(Implausible *found, Slice name);
bool add_implausible_in_field(Implausible *found, Slice name);

void report_implausible(const Implausible *found);
