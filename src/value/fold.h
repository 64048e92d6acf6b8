// Text reduced to what two spellings of one title or name have in common.
#pragma once

#include "base/buffer.h"

// Appends the letters and digits of `text` in lower case and without accents, with one space
// between words. Tags and entities are undone, and TeX too if `is_tex`: {\"U}ber, Über and uber are
// equal.
void fold_text(Slice text, bool is_tex, Buffer *out);

// The same without the spaces, and with "and" for an ampersand.
void fold_letters(Slice text, bool is_tex, Buffer *out);

// Whether two texts have the same such letters. Overwrites `scratch`.
bool fold_alike(Slice a, bool a_is_tex, Slice b, bool b_is_tex, Buffer *scratch);
