// What the checks of damaged text need to know of single characters.
#pragma once

#include "model/field.h"

enum { ACUTE = 0x301, MACRON = 0x304, CEDILLA = 0x327, REPLACEMENT_CHARACTER = 0xFFFD };

// Moves `rest`, a tail of the value, past its next character outside ASCII that is not mojibake.
// Returns that character and sets `*spelling` to its bytes; or returns 0 at the end.
int32_t take_sound_character(const Field *field, Slice *rest, Slice *spelling);

// The combining mark that a spacing accent such as ´ or ¨ should have been, or 0.
int32_t combining_accent(int32_t character);

// Whether a fix that wrote this character might only lead to another finding.
bool is_damage(int32_t character);

// Whether the character has no width and no meaning, so that removing it changes nothing.
bool is_zero_width(int32_t character);
