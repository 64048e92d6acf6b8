#include "lsp/uri.h"

#include "base/buffer.h"

const char *uri_to_path(Arena *arena, const char *uri) {
    Slice rest = slice_of(uri);
    if (!slice_skip(&rest, "file:")) {
        return NULL;
    }
    if (slice_skip(&rest, "//")) {
        slice_skip(&rest, "localhost");
    }
    if (slice_at(rest, 0) != '/') {
        return NULL;
    }
    char *path = ARENA_NEW(arena, char, rest.size + 1);
    for (char *out = path; rest.size > 0; out++) {
        int high = hex_value(slice_at(rest, 1));
        int low = hex_value(slice_at(rest, 2));
        bool is_escape = rest.data[0] == '%' && high >= 0 && low >= 0;
        *out = (char)(is_escape ? high * 16 + low : rest.data[0]);
        if (*out == '\0') {
            return NULL;
        }
        rest = slice_from(rest, is_escape ? 3 : 1);
    }
    return path;
}

const char *uri_of_path(Arena *arena, const char *path) {
    Buffer uri = {0};
    buffer_add_string(&uri, "file://");
    for (const char *at = path; *at; at++) {
        if (is_alphanumeric(*at) || strchr("/-._~", *at)) {
            buffer_add_byte(&uri, *at);
        } else {
            buffer_format(&uri, "%%%02X", (unsigned char)*at);
        }
    }
    const char *result = arena_copy(arena, buffer_slice(&uri)).data;
    buffer_free(&uri);
    return result;
}
