#include "base/uri.h"

#include "base/buffer.h"
#include "os/path.h"

// NULL if it would hold a NUL.
static const char *unescaped(Arena *arena, Slice text) {
    char *path = ARENA_NEW(arena, char, text.size + 1);
    for (char *out = path; text.size > 0; out++) {
        int high = hex_value(slice_at(text, 1));
        int low = hex_value(slice_at(text, 2));
        bool is_escape = text.data[0] == '%' && high >= 0 && low >= 0;
        *out = (char)(is_escape ? high * 16 + low : text.data[0]);
        if (*out == '\0') {
            return NULL;
        }
        text = slice_from(text, is_escape ? 3 : 1);
    }
    return path;
}

// As in "//server/share/", which only Windows has.
static bool names_host(const char *path) {
    return path[0] == '/' && os_path_root_size(path) > 1;
}

static bool names_drive(const char *path) {
    return path[0] != '/' && os_path_root_size(path) > 0;
}

const char *uri_to_path(Arena *arena, const char *uri) {
    Slice rest = slice_of(uri);
    if (!slice_skip(&rest, "file:")) {
        return NULL;
    }
    if (slice_starts(rest, "///") || slice_starts(rest, "//localhost/")) {
        slice_skip(&rest, "//");
        slice_skip(&rest, "localhost");
    }
    const char *path = unescaped(arena, rest);
    if (!path || path[0] != '/' || (path[1] == '/' && !names_host(path))) {
        return NULL;
    }
    return path + names_drive(path + 1);
}

const char *uri_of_path(Arena *arena, const char *path) {
    Buffer uri = {0};
    if (names_drive(path)) {
        buffer_format(&uri, "file:///%.2s", path);
        path += 2;
    } else if (path[0] == '/') {
        buffer_add_string(&uri, names_host(path) ? "file:" : "file://");
    }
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
