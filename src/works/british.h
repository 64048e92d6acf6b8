// Makes British and American spellings one.
#pragma once

#include "base/buffer.h"

// Rewrites folded letters in place. The result is only for comparing with another such: other
// words change too, and need not be parted.
void unify_spelling(Buffer *letters);
