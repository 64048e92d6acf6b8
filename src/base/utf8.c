#include "base/utf8.h"

#include "base/scan.h"

#include <utf8proc.h>

int32_t utf8_take(Slice *text) {
    int32_t character = (unsigned char)text->data[0];
    utf8proc_ssize_t size = 1;
    if (character >= 0x80) {
        size = utf8proc_iterate((const uint8_t *)text->data,
                                (utf8proc_ssize_t)smaller(text->size, 4), &character);
    }
    *text = slice_from(*text, size > 0 ? (size_t)size : 1);
    return size > 0 ? character : UTF8_INVALID;
}

int32_t utf8_last(Slice text) {
    size_t start = text.size - 1;
    while (start > 0 && text.size - start < 4 && (text.data[start] & 0xC0) == 0x80) {
        start--;
    }
    Slice tail = slice_from(text, start);
    int32_t character = utf8_take(&tail);
    return tail.size == 0 ? character : UTF8_INVALID;
}

size_t utf8_write(int32_t character, char out[static UTF8_LONGEST]) {
    return (size_t)utf8proc_encode_char(character, (uint8_t *)out);
}

void utf8_append(Buffer *out, int32_t character) {
    out->size += utf8_write(character, buffer_reserve(out, UTF8_LONGEST));
}

static Slice skip_ascii(Slice text) {
    return slice_between(scan_to_non_ascii(text.data, slice_end(text)), slice_end(text));
}

size_t utf8_find_invalid(Slice text) {
    for (Slice rest = skip_ascii(text); rest.size > 0; rest = skip_ascii(rest)) {
        if (utf8_take(&rest) == UTF8_INVALID) {
            return text.size - rest.size - 1;
        }
    }
    return NOT_FOUND;
}

size_t utf8_length(Slice text) {
    size_t length = text.size;
    for (Slice rest = skip_ascii(text); rest.size > 0; rest = skip_ascii(rest)) {
        size_t before = rest.size;
        utf8_take(&rest);
        length -= before - rest.size - 1;
    }
    return length;
}

Slice utf8_head(Slice text, size_t length) {
    Slice rest = skip_ascii(slice_head(text, length));
    size_t plain = smaller(length, text.size) - rest.size;
    rest = slice_from(text, plain);
    length -= plain;
    for (; length > 0 && rest.size > 0; length--) {
        utf8_take(&rest);
    }
    return slice_head(text, text.size - rest.size);
}

bool utf8_is_hidden(int32_t character) {
    if (character < 0x80) {
        return character < 0x20 || character == 0x7F;
    }
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

static bool is_printable(char c) {
    return c >= ' ' && c <= '~';
}

void utf8_append_visible(Buffer *out, Slice text) {
    const char *plain = text.data;
    while (text.size > 0) {
        if (slice_take_while(&text, is_printable).size > 0) {
            continue;
        }
        const char *start = text.data;
        int32_t character = utf8_take(&text);
        if (!utf8_is_hidden(character)) {
            continue;
        }
        buffer_add(out, slice_between(plain, start));
        plain = text.data;
        if (character == UTF8_INVALID) {
            buffer_format(out, "<0x%02X>", (unsigned char)*start);
        } else {
            buffer_format(out, "<U+%04X>", (unsigned)character);
        }
    }
    buffer_add(out, slice_between(plain, text.data));
}

void utf8_append_valid(Buffer *out, Slice text) {
    for (size_t at; (at = utf8_find_invalid(text)) != NOT_FOUND; text = slice_from(text, at + 1)) {
        buffer_add(out, slice_head(text, at));
        utf8_append(out, 0xFFFD);
    }
    buffer_add(out, text);
}
