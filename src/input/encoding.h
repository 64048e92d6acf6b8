// Which encoding a file says it has, and conversion between that and UTF-8.
// The caller owns a Decoder and the names returned here.
#pragma once

#include "base/buffer.h"

// What a decoder puts in place of bytes that do not decode. It is not valid UTF-8.
#define UNDECODED_BYTE '\xFF'

#define UTF8_BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct Decoder Decoder;

// The encoding that a byte-order mark at the start of `head` names, and the mark's size; or NULL.
const char *encoding_of_mark(Slice head, size_t *mark_size);

// The encoding that an XML declaration at the start of `head` names, or NULL.
char *encoding_of_declaration(Slice head);

bool encoding_is_utf8(const char *name);
bool encoding_is_known(const char *name);

// NULL if the system cannot convert from this encoding.
Decoder *decoder_open(const char *encoding);

// Appends the UTF-8 form of `bytes`. A character cut off at their end waits for the next call,
// unless this is the `last`.
void decoder_convert(Decoder *decoder, Slice bytes, bool last, Buffer *out);

void decoder_close(Decoder *decoder);

// Appends UTF-8 text in another encoding. Returns false if that cannot hold all of it.
bool encoding_from_utf8(const char *encoding, Slice text, Buffer *out);
