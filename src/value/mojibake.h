// UTF-8 that was read as Latin-1, Windows-1252 or Mac OS Roman and saved again: MÃ¼ller for Müller.
#pragma once

#include "base/buffer.h"
#include "value/mojibake_certainty.h"

// Judges the characters at the start of `rest`, a tail of `text`. Unless the answer is none, moves
// them out of `rest`.
Mojibake mojibake_take(Slice text, Slice *rest);

// Appends the text that was meant by what mojibake_take moved, however often it was misread.
// Returns false if part of it is lost.
bool mojibake_undo(Slice run, Buffer *out);

bool mojibake_is_mac_roman(Slice run);

// What a byte from 0x80 to 0x9F stands for in Windows-1252; the same number if nothing.
int32_t windows_character(int32_t byte);
