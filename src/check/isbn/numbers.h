// Lists of ISBNs or of ISSNs, in the fields that are meant for them.
#pragma once

#include "check/isbn/number.h"

#define NUMBER_LIST_RULES NUMBER_RULES, RULE_FIELD_MISPLACED, RULE_DUPLICATE_VALUE

// Judges `text`, a part of the field's value, and returns whether it is spoilt.
bool check_numbers(const Context *context, const Field *field, Slice text, NumberKind kind);
