#include "input/encoding.h"

#include <errno.h>
#include <iconv.h>

struct Decoder {
    iconv_t converter;
    size_t unit; // how many bytes to pass over when they do not decode
    Buffer pending;
};

const char *encoding_of_mark(Slice head, size_t *mark_size) {
    static const struct {
        Slice mark;
        const char *encoding;
    } MARKS[] = {
        {SLICE_INIT(UTF8_BYTE_ORDER_MARK), "UTF-8"}, {SLICE_INIT("\xFF\xFE\0\0"), "UTF-32LE"},
        {SLICE_INIT("\0\0\xFE\xFF"), "UTF-32BE"},    {SLICE_INIT("\xFF\xFE"), "UTF-16LE"},
        {SLICE_INIT("\xFE\xFF"), "UTF-16BE"},
    };
    for (size_t i = 0; i < COUNT(MARKS); i++) {
        if (slice_equals(slice_head(head, MARKS[i].mark.size), MARKS[i].mark)) {
            *mark_size = MARKS[i].mark.size;
            return MARKS[i].encoding;
        }
    }
    *mark_size = 0;
    return NULL;
}

static bool is_name_character(char c) {
    return is_alphanumeric(c) || c == '-' || c == '_' || c == '.' || c == ':';
}

static bool is_before_value(char c) {
    return is_space(c) || c == '=' || c == '"' || c == '\'';
}

char *encoding_of_declaration(Slice head) {
    slice_take_while(&head, is_space);
    if (!slice_starts(head, "<?xml")) {
        return NULL;
    }
    Slice declaration = slice_split(&head, '>');
    declaration = slice_from(declaration, slice_find(declaration, "encoding"));
    slice_skip(&declaration, "encoding");
    slice_take_while(&declaration, is_before_value);
    Slice name = slice_take_while(&declaration, is_name_character);
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    if (name.size == 0 || slice_starts_folded(name, "UTF")) {
        return NULL;
    }
    return format_string("%.*s", SLICE_PRINTF(name));
}

bool encoding_is_utf8(const char *name) {
    return slice_is_folded(slice_of(name), "UTF-8") || slice_is_folded(slice_of(name), "UTF8");
}

bool encoding_is_known(const char *name) {
    Decoder *decoder = decoder_open(name);
    bool known = decoder != NULL;
    decoder_close(decoder);
    return known;
}

// Strict Shift_JIS has a yen sign and an overline where TeX and URLs need a backslash and a tilde.
// Files of that name are written as Windows does, and browsers read them so too.
static const char *iconv_name(const char *encoding) {
    static const char *const NAMES[] = {"Shift_JIS", "Shift-JIS", "SJIS", "MS_Kanji"};
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        if (slice_is_folded(slice_of(encoding), NAMES[i])) {
            return "CP932";
        }
    }
    return encoding;
}

Decoder *decoder_open(const char *encoding) {
    // To iconv, an empty name means the locale's encoding, and "//" starts options that hide
    // faults.
    if (encoding[0] == '\0' || strchr(encoding, '/')) {
        return NULL;
    }
    iconv_t converter = iconv_open("UTF-8", iconv_name(encoding));
    if ((intptr_t)converter == -1) {
        return NULL;
    }
    Slice name = slice_of(encoding);
    size_t unit = slice_starts_folded(name, "UTF-16")   ? 2
                  : slice_starts_folded(name, "UTF-32") ? 4
                                                        : 1;
    Decoder *decoder = allocate(sizeof *decoder);
    *decoder = (Decoder){converter, unit, {0}};
    return decoder;
}

void decoder_convert(Decoder *decoder, Slice bytes, bool last, Buffer *out) {
    buffer_add(&decoder->pending, bytes);
    char *next = buffer_string(&decoder->pending);
    size_t left = decoder->pending.size;
    while (left > 0) {
        size_t room = left + 16;
        char *written = buffer_reserve(out, room);
        bool stopped = iconv(decoder->converter, &next, &left, &written, &room) == (size_t)-1;
        out->size = (size_t)(written - out->data);
        if (stopped && errno == EINVAL && !last) {
            break;
        }
        if (stopped && errno != E2BIG) {
            size_t skipped = smaller(decoder->unit, left);
            buffer_add_byte(out, UNDECODED_BYTE);
            next += skipped;
            left -= skipped;
        }
    }
    if (last) {
        // A letter may be held back, in case an accent follows that combines with it.
        size_t room = 16;
        char *written = buffer_reserve(out, room);
        iconv(decoder->converter, NULL, NULL, &written, &room);
        out->size = (size_t)(written - out->data);
    }
    memmove(decoder->pending.data, next, left);
    decoder->pending.size = left;
}

void decoder_close(Decoder *decoder) {
    if (decoder) {
        iconv_close(decoder->converter);
        buffer_free(&decoder->pending);
        free(decoder);
    }
}

bool encoding_from_utf8(const char *encoding, Slice text, Buffer *out) {
    iconv_t converter = iconv_open(iconv_name(encoding), "UTF-8");
    if ((intptr_t)converter == -1) {
        return false;
    }
    Buffer source = {0}; // iconv wants text that it may write to
    buffer_add(&source, text);
    char *next = buffer_string(&source);
    size_t room = text.size * 5 + 16; // a shift sequence and a character for each byte
    char *written = buffer_reserve(out, room);
    bool whole = iconv(converter, &next, &source.size, &written, &room) == 0 &&
                 iconv(converter, NULL, NULL, &written, &room) == 0;
    out->size = (size_t)(written - out->data);
    buffer_free(&source);
    iconv_close(converter);
    return whole;
}
