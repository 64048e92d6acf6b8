// ISBNs and ISSNs in running text.
#pragma once

#include "check/check.h"
#include "value/standard_number.h"

// Moves the next ISBN or ISSN out of prose: one that is labelled, or unmistakably hyphenated.
bool take_number_from_prose(Slice *text, Number *number);

// A wrong number does not spoil the text around it, so this returns false.
FieldCheck check_numbers_in_prose;
