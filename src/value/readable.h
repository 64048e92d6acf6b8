// A title or name as a reader would see it in print.
#pragma once

#include "base/buffer.h"

// Appends `text` without its tags and with its entities undone, and its TeX too if `is_tex`:
// {\"U}ber becomes Über. An unknown command leaves its argument, or else its name.
void readable_text(Slice text, bool is_tex, Buffer *out);
