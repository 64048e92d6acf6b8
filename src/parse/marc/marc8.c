#include "parse/marc/marc8.h"

#include "base/scan.h"
#include "os/library.h"

const char *marc8_find_coded(Slice text) {
    const char *high = scan_to_non_ascii(text.data, slice_end(text));
    return scan_to(text.data, high, MARC8_ESCAPE, MARC8_ESCAPE, MARC8_ESCAPE);
}

#ifdef YAZ_LIBRARY
#include <yaz/yaz-iconv.h>

#define FUNCTIONS(X) X(open, yaz_iconv_open) X(convert, yaz_iconv) X(close, yaz_iconv_close)
OS_LIBRARY(yaz, YAZ_LIBRARY, FUNCTIONS)

const char *marc8_start(Marc8Decoder *decoder, bool is_iso5426) {
    if (decoder->converter && decoder->is_iso5426 != is_iso5426) {
        yaz.close(decoder->converter);
        decoder->converter = NULL;
    }
    decoder->is_iso5426 = is_iso5426;
    const char *failure = decoder->converter ? NULL : yaz_load();
    if (!failure && !decoder->converter) {
        decoder->converter = yaz.open("UTF-8", is_iso5426 ? "ISO5426" : "MARC-8");
    }
    return failure;
}

// No byte of MARC-8 gives more than this of UTF-8.
enum { MOST_GROWTH = 8 };

static bool convert(Marc8Decoder *decoder, Slice coded) {
    yaz_iconv_t converter = decoder->converter;
    // YAZ takes its input as writable, and only reads it.
    union {
        const char *given;
        char *taken;
    } in = {coded.data};
    size_t room = coded.size * MOST_GROWTH;
    decoder->output.size = 0;
    char *out = buffer_reserve(&decoder->output, room);
    bool converted = yaz.convert(converter, &in.taken, &coded.size, &out, &room) != (size_t)-1;
    yaz.convert(converter, NULL, NULL, &out, &room); // flushes, and forgets any escape
    decoder->output.size = (size_t)(out - decoder->output.data);
    return converted;
}

static bool is_coded(char c) {
    return !is_ascii(c);
}

// Moves out of `text` the least that can be converted alone, so that spans stay exact. Accents go
// with the letter after them, and an escape changes the meaning of all the rest.
static Slice take_coded(Slice *text) {
    Slice all = *text;
    slice_take_while(text, is_coded);
    *text = slice_from(*text, slice_at(*text, 0) == MARC8_ESCAPE ? text->size : 1);
    return slice_head(all, all.size - text->size);
}

Slice marc8_decode(Marc8Decoder *decoder, Builder *builder, Field *field) {
    builder_begin_value(builder);
    for (Slice rest = field->value; rest.size > 0;) {
        Slice plain = slice_between(rest.data, marc8_find_coded(rest));
        builder_add_text(builder, plain, field_span_of(field, plain), false);
        rest = slice_from(rest, plain.size);
        Slice coded = take_coded(&rest);
        if (coded.size > 0 && !convert(decoder, coded)) {
            field->flags |= FIELD_UNSURE;
            return coded;
        }
        Slice text = coded.size > 0 ? buffer_slice(&decoder->output) : coded;
        builder_add_text(builder, text, field_span_of(field, coded), false);
    }
    builder_finish_value(builder, field);
    return (Slice){0};
}

void marc8_free(Marc8Decoder *decoder) {
    if (decoder->converter) {
        yaz.close(decoder->converter);
    }
    buffer_free(&decoder->output);
}
#else
const char *marc8_start(Marc8Decoder *decoder, bool is_iso5426) {
    (void)decoder, (void)is_iso5426;
    return OS_LIBRARY_LEFT_OUT("YAZ");
}

Slice marc8_decode(Marc8Decoder *decoder, Builder *builder, Field *field) {
    (void)decoder;
    (void)builder;
    field->flags |= FIELD_UNSURE;
    return (Slice){0};
}

void marc8_free(Marc8Decoder *decoder) {
    (void)decoder;
}
#endif
