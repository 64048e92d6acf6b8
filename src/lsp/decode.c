#include "lsp/decode.h"

#include "base/utf8.h"

// jansson takes only valid text, so each invalid byte passes through it as this private character
// plus the byte's value.
enum { DISGUISE = 0x10FF00, ESCAPE_SIZE = sizeof "\\uD83D" - 1 };

static bool is_disguise(int32_t character) {
    return character >= DISGUISE + 0x80;
}

static bool starts_with_surrogate(Slice text, const char *second_digits) {
    return text.size >= ESCAPE_SIZE && slice_starts_folded(text, "\\ud") &&
           slice_find_byte(slice_of(second_digits), to_lower(text.data[3])) != NOT_FOUND;
}

static void take_escape(Slice *text, Buffer *out) {
    size_t size = 2;
    if (starts_with_surrogate(*text, "89ab") &&
        starts_with_surrogate(slice_from(*text, ESCAPE_SIZE), "cdef")) {
        size = (size_t)2 * ESCAPE_SIZE;
    } else if (starts_with_surrogate(*text, "89abcdef")) {
        buffer_add_string(out, "\\uFFFD");
        *text = slice_from(*text, ESCAPE_SIZE);
        return;
    }
    buffer_add(out, slice_head(*text, size));
    *text = slice_from(*text, size);
}

static void disguise(Slice text, Buffer *out) {
    while (text.size > 0) {
        Slice before = text;
        if (text.data[0] == '\\') {
            take_escape(&text, out);
            continue;
        }
        int32_t character = utf8_take(&text);
        if (character == UTF8_INVALID || is_disguise(character)) {
            utf8_append(out, DISGUISE + (unsigned char)before.data[0]);
            text = slice_from(before, 1);
        } else {
            utf8_append(out, character);
        }
    }
}

static void reveal_string(json_t *string) {
    Buffer out = {0};
    for (Slice text = {json_string_value(string), json_string_length(string)}; text.size > 0;) {
        int32_t character = utf8_take(&text);
        if (is_disguise(character)) {
            buffer_add_byte(&out, (char)(character - DISGUISE));
        } else {
            utf8_append(&out, character);
        }
    }
    json_string_setn_nocheck(string, buffer_string(&out), out.size);
    buffer_free(&out);
}

// jansson has bounded the depth.
static void reveal(json_t *value) {
    if (json_is_string(value)) {
        reveal_string(value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        reveal(json_array_get(value, i));
    }
    for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at)) {
        reveal(json_object_iter_value(at));
    }
}

json_t *decode_json(Slice body, json_error_t *error) {
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *value = json_loadb(body.data, body.size, flags, error);
    if (!value && body.size > 0) {
        Buffer disguised = {0};
        disguise(body, &disguised);
        value = json_loadb(disguised.data, disguised.size, flags, error);
        reveal(value);
        buffer_free(&disguised);
    }
    return value;
}
