// The kinds of damage that characters suffer on their way through programs.
// Each function reports its kind once for the field, and returns whether it found any.
#pragma once

#include "check/check.h"

FieldCheck check_mojibake;
FieldCheck check_lost_characters;
FieldCheck check_stray_accents;
FieldCheck check_invisible;

// Notes text that is not in Unicode's composed form.
void check_normalization(const Context *context, const Field *field);
