// Takes text from one record to another, which may differ in whether its values are TeX.
#pragma once

#include "base/buffer.h"

// Appends what a reader would see: on one line, composed, and without TeX, tags, entities or hidden
// characters.
void retype_as_plain(Slice text, bool is_tex, Buffer *out);

// Appends text that TeX prints as a reader would see `text`. Only TeX can bring in a command.
void retype_as_tex(Slice text, bool is_tex, Buffer *out);
