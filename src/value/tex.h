// Enough of TeX to read the text in a bibliography, and to spell a character for it.
// Slices that are returned are parts of the input.
#pragma once

#include "base/buffer.h"

// Moves a command out of `text`, which starts with a backslash, and returns its name: a run of
// letters, or one other character. The name is empty if the backslash ends the text.
Slice tex_take_command(Slice *text);

// Moves a group out of `text`, which starts with a brace, and returns what is inside. As in BibTeX,
// a brace counts even after a backslash. A group that is never closed takes the rest.
Slice tex_take_group(Slice *text);

// Moves a command's argument out of `text`, after any in square brackets: a group, or what stands
// between two like signs, as in \verb|a_b|. Moves nothing if there is neither.
void tex_take_argument(Slice *text);

// The text without white space around it, and without the braces that enclose all of it.
Slice tex_unwrap(Slice text);

// The combining mark that a command such as \" or \c stands for, or 0.
int32_t tex_accent(Slice command);

// The character that a command such as \ss, \& or \alpha stands for, or 0.
int32_t tex_symbol(Slice command);

// Whether the command is a symbol that exists only in mathematics, as \alpha is.
bool tex_needs_math(Slice command);

// Whether the command only switches fonts or guides line breaks, and prints nothing.
bool tex_is_silent(Slice command);

// Whether the command's first argument is an address or a key, and so is not read as TeX.
bool tex_takes_verbatim(Slice command);

// Appends the character as it is written outside mathematics: \&, {\'e} or --.
// One for which TeX has no name is appended as UTF-8.
void tex_append_character(Buffer *out, int32_t character);
