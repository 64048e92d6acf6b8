// Decodes MARC-8, the character set of older MARC 21 records, through YAZ; and
// ISO 5426, which is built alike and serves older UNIMARC records.
// A decoder owns its converter, and a zeroed one is ready for use.
#pragma once

#include "parse/builder.h"

#define MARC8_ESCAPE '\x1B'

typedef struct {
    struct yaz_iconv_struct *converter;
    bool is_iso5426;
    Buffer output;
} Marc8Decoder;

// The first byte that does not stand for itself, or the end of `text`.
const char *marc8_find_coded(Slice text);

// Call this before decoding. Returns why MARC-8 cannot be decoded here, or NULL.
const char *marc8_start(Marc8Decoder *decoder, bool is_iso5426);

// Turns the field's value, which is still the text of its span, into UTF-8. Returns the bytes that
// are not MARC-8, if any. Those leave the field unsure.
Slice marc8_decode(Marc8Decoder *decoder, Builder *builder, Field *field);

void marc8_free(Marc8Decoder *decoder);
