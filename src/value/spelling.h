// What gets between an identifier and its plain form: TeX, percent-encoding and typographers'
// dashes. Returned slices are parts of the text given.
#pragma once

#include "base/buffer.h"

// The text without the white space, extra braces or \url{} around it.
Slice without_wrapping(Slice text);

// The size of the TeX at the start of `text` that stands for one character or for none, as \_,
// \textless and a brace do; 0 if there is no such thing. Sets `*meant` to the character, or NUL.
size_t tex_escape_size(Slice text, char *meant);
void append_without_tex(Slice text, Buffer *out);

// The byte that a leading %2F stands for, or -1.
int percent_escape(Slice text);
void append_percent_decoded(Slice text, Buffer *out);

// The size of a leading character that only looks like the ASCII hyphen, or 0.
size_t false_hyphen_size(Slice text);
