// The names in braces by which MarcEdit text spells characters: "{dollar}", "{acute}e".
#pragma once

#include "parse/builder.h"

// Sets the field's value from `source`, the text of its span. Unknown names stay as they are.
void mnemonics_decode(Builder *builder, Field *field, Slice source);
