// Stepping through UTF-8 that may be damaged, and making it safe to show.
#pragma once

#include "base/buffer.h"

// What a byte that begins no valid character decodes to.
#define UTF8_INVALID (-1)
#define UTF8_LONGEST 4

// Moves one character out of `text`, which must not be empty. An invalid byte is taken alone.
int32_t utf8_take(Slice *text);

// The last character of `text`, which must not be empty.
int32_t utf8_last(Slice text);

// Writes one character and returns its size.
size_t utf8_write(int32_t character, char out[static UTF8_LONGEST]);
void utf8_append(Buffer *out, int32_t character);

// The offset of the first byte that does not decode, or NOT_FOUND.
size_t utf8_find_invalid(Slice text);

// The number of characters. An invalid byte counts as one.
size_t utf8_length(Slice text);

// The first `length` characters.
Slice utf8_head(Slice text, size_t length);

// Whether a terminal would act on this character, or hide it, rather than show it.
bool utf8_is_hidden(int32_t character);

// Appends `text` with hidden characters spelt <U+001B>, and invalid bytes <0xE9>.
void utf8_append_visible(Buffer *out, Slice text);

// Appends `text` with U+FFFD in place of each invalid byte.
void utf8_append_valid(Buffer *out, Slice text);
