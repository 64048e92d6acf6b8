#include "value/spelling.h"

#include "base/utf8.h"

// Whether `text` is one group: its first brace is closed by its last.
static bool is_braced(Slice text) {
    if (slice_at(text, 0) != '{') {
        return false;
    }
    size_t depth = 0;
    for (size_t i = 0; i < text.size; i++) {
        depth += text.data[i] == '{';
        depth -= text.data[i] == '}';
        if (depth == 0) {
            return i == text.size - 1;
        }
    }
    return false;
}

Slice without_wrapping(Slice text) {
    text = slice_trim(text);
    while (slice_last(text) == '}') {
        Slice group = text;
        slice_skip(&group, "\\url");
        if (!is_braced(group)) {
            break;
        }
        text = slice_trim(slice_part(group, 1, group.size - 1));
    }
    return text;
}

static size_t tex_command_size(Slice text, char *meant) {
    static const struct {
        const char *name;
        char meant;
    } COMMANDS[] = {
        {"textunderscore", '_'}, {"textless", '<'},    {"textgreater", '>'},
        {"textasciitilde", '~'}, {"allowbreak", '\0'},
    };
    Slice rest = slice_from(text, 1);
    Slice name = slice_take_while(&rest, is_letter);
    slice_take_while(&rest, is_space);
    for (size_t i = 0; i < COUNT(COMMANDS); i++) {
        if (slice_is(name, COMMANDS[i].name)) {
            *meant = COMMANDS[i].meant;
            return text.size - rest.size;
        }
    }
    return 0;
}

size_t tex_escape_size(Slice text, char *meant) {
    char first = slice_at(text, 0);
    char second = slice_at(text, 1);
    *meant = '\0';
    if (first == '{' || first == '}') {
        return 1;
    }
    if (first == '$' && (second == '<' || second == '>') && slice_at(text, 2) == '$') {
        *meant = second;
        return 3;
    }
    if (first == '\\' && second != '\0' && strchr("_%&#$~", second)) {
        *meant = second;
        return 2;
    }
    return first == '\\' ? tex_command_size(text, meant) : 0;
}

void append_without_tex(Slice text, Buffer *out) {
    while (text.size > 0) {
        char meant;
        size_t size = tex_escape_size(text, &meant);
        if (size == 0) {
            buffer_add_byte(out, text.data[0]);
        } else if (meant != '\0') {
            buffer_add_byte(out, meant);
        }
        text = slice_from(text, larger(size, 1));
    }
}

int percent_escape(Slice text) {
    if (slice_at(text, 0) != '%') {
        return -1;
    }
    int high = hex_value(slice_at(text, 1));
    int low = hex_value(slice_at(text, 2));
    return high < 0 || low < 0 ? -1 : high * 16 + low;
}

void append_percent_decoded(Slice text, Buffer *out) {
    while (text.size > 0) {
        int byte = percent_escape(text);
        buffer_add_byte(out, (char)(byte < 0 ? text.data[0] : byte));
        text = slice_from(text, byte < 0 ? 1 : 3);
    }
}

size_t false_hyphen_size(Slice text) {
    if (is_ascii(slice_at(text, 0))) {
        return 0;
    }
    Slice rest = text;
    int32_t character = utf8_take(&rest);
    bool is_dash = (character >= 0x2010 && character <= 0x2015) || character == 0x2212 ||
                   character == 0xFE63 || character == 0xFF0D;
    return is_dash ? text.size - rest.size : 0;
}
