// UTF-8 that was read as Mac OS Roman, as Excel and EndNote on a Mac do: M√ºller for Müller.
#pragma once

#include "base/buffer.h"
#include "value/mojibake_certainty.h"

// Moves the two or three characters whose bytes make one character out of `text`, and returns that
// character; or returns 0.
int32_t mac_roman_take(Slice *text);

// As mojibake_take does. `before` is the byte in front of `rest`.
Mojibake mac_roman_take_run(Slice *rest, char before);
