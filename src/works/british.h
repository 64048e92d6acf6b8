// Makes British and American spellings one.
#pragma once

#include <stddef.h>

// Rewrites folded letters in place, and returns their new size, which is never larger. The result
// is only for comparing with another such: other words change too, and need not be parted.
size_t unify_spelling(char *letters, size_t size);
