#include "parse/json/token.h"

#include "base/utf8.h"

const char JSON_NEEDLESS_COMMA[] = "JSON allows no comma after the last item; remove it";
const char JSON_MISSING_COMMA[] = "a comma is missing after this value";

// The code unit of a leading \uXXXX, or -1.
static int32_t leading_unit(Slice text) {
    if (text.size < 6 || text.data[0] != '\\' || text.data[1] != 'u') {
        return -1;
    }
    int32_t unit = 0;
    for (size_t i = 2; i < 6; i++) {
        int digit = hex_value(text.data[i]);
        if (digit < 0) {
            return -1;
        }
        unit = unit * 16 + digit;
    }
    return unit;
}

static int32_t short_escape(char letter) {
    switch (letter) {
    case '"':
    case '\\':
    case '/':
        return letter;
    case 'b':
        return '\b';
    case 'f':
        return '\f';
    case 'n':
        return '\n';
    case 'r':
        return '\r';
    case 't':
        return '\t';
    default:
        return -1;
    }
}

bool json_finish_string(JsonCursor *cursor) {
    const char *at = cursor->at;
    while (at < cursor->end && *at == '\\') {
        Slice rest = slice_between(at, cursor->end);
        size_t size = short_escape(slice_at(rest, 1)) >= 0 ? 2 : leading_unit(rest) >= 0 ? 6 : 0;
        if (size == 0) {
            cursor->at = at;
            return json_fail(cursor, "this is no JSON escape; a backslash is written \\\\");
        }
        at = scan_to_control(at + size, cursor->end, '"', '\\', '"');
    }
    cursor->at = at;
    if (at == cursor->end || is_line_end(*at)) {
        return json_fail(cursor, "the string is not closed on its line; a line end is written \\n");
    }
    if (*at != '"') {
        return json_fail(cursor, "a control character in a string must be escaped");
    }
    return true;
}

static bool take_byte(Slice *text, char a, char b) {
    bool found = text->size > 0 && (text->data[0] == a || text->data[0] == b);
    *text = slice_from(*text, found);
    return found;
}

static bool take_number(Slice *text) {
    take_byte(text, '-', '-');
    Slice whole = slice_take_while(text, is_digit);
    if (whole.size == 0 || (whole.size > 1 && whole.data[0] == '0')) {
        return false;
    }
    if (take_byte(text, '.', '.') && slice_take_while(text, is_digit).size == 0) {
        return false;
    }
    if (!take_byte(text, 'e', 'E')) {
        return true;
    }
    take_byte(text, '+', '-');
    return slice_take_while(text, is_digit).size > 0;
}

bool json_read_literal(JsonCursor *cursor, Slice *literal) {
    Slice rest = slice_between(cursor->at, cursor->end);
    char first = slice_at(rest, 0);
    if (is_digit(first) || first == '-') {
        if (!take_number(&rest)) {
            // A number cut off by the window may yet turn out well.
            cursor->at = rest.size == 0 ? cursor->end : cursor->at;
            return json_fail(cursor, "this is no JSON number; put it in double quotes");
        }
    } else {
        Slice word = slice_take_while(&rest, is_letter);
        if (!slice_is(word, "null") && !slice_is(word, "true") && !slice_is(word, "false")) {
            return json_fail(cursor, "expected a value; text goes in double quotes");
        }
    }
    *literal = slice_between(cursor->at, rest.data);
    cursor->at = rest.data;
    return true;
}

bool json_fail_at_separator(JsonCursor *cursor, const char *value_end, char closer) {
    char next = json_peek(cursor);
    if (next == closer) {
        cursor->at = value_end;
        json_peek(cursor);
        return json_fail(cursor, JSON_NEEDLESS_COMMA);
    }
    if (next == '"' || next == '{' || next == '[') {
        cursor->at = value_end - 1;
        return json_fail(cursor, JSON_MISSING_COMMA);
    }
    return json_fail(cursor, closer == '}' ? "expected \",\" or \"}\"" : "expected \",\" or \"]\"");
}

void json_skip_valid(JsonCursor *cursor) {
    size_t depth = 0;
    do {
        JsonString string;
        Slice literal;
        char next = json_peek(cursor);
        if (next == '"') {
            json_read_string(cursor, &string);
        } else if (next != '\0' && strchr("[]{},:", next)) {
            depth += next == '[' || next == '{';
            depth -= next == ']' || next == '}';
            cursor->at++;
        } else {
            json_read_literal(cursor, &literal);
        }
    } while (depth > 0 && !cursor->fault);
}

int32_t json_take_escape(Slice *raw) {
    int32_t unit = leading_unit(*raw);
    int32_t character = unit < 0 ? short_escape(slice_at(*raw, 1)) : unit;
    *raw = slice_from(*raw, unit < 0 ? 2 : 6);
    if (character < 0xD800 || character > 0xDFFF) {
        return character;
    }
    int32_t low = leading_unit(*raw);
    if (character > 0xDBFF || low < 0xDC00 || low > 0xDFFF) {
        return 0xFFFD; // half a surrogate pair is a lost character
    }
    *raw = slice_from(*raw, 6);
    return 0x10000 + ((character - 0xD800) << 10) + (low - 0xDC00);
}

static Slice take_plain(Slice *raw) {
    Slice plain = slice_between(raw->data, scan_to(raw->data, slice_end(*raw), '\\', '\\', '\\'));
    *raw = slice_from(*raw, plain.size);
    return plain;
}

// Moves an escape, or the text up to the next one, out of `raw`. `room` holds an escape's text.
static Slice take_stretch(Slice *raw, char room[static UTF8_LONGEST]) {
    if (raw->data[0] != '\\') {
        return take_plain(raw);
    }
    return (Slice){room, utf8_write(json_take_escape(raw), room)};
}

Slice json_decode(JsonString string, Arena *arena) {
    if (!string.escaped) {
        return string.raw;
    }
    char *text = arena_allocate(arena, string.raw.size);
    size_t size = 0;
    for (char room[UTF8_LONGEST]; string.raw.size > 0;) {
        Slice stretch = take_stretch(&string.raw, room);
        memcpy(text + size, stretch.data, stretch.size);
        size += stretch.size;
    }
    return (Slice){text, size};
}

void json_decode_field(Builder *builder, Field *field) {
    JsonString string = {field->value, true};
    builder_begin_value(builder);
    for (char room[UTF8_LONGEST]; string.raw.size > 0;) {
        uint64_t start = field->span.end - string.raw.size;
        Slice stretch = take_stretch(&string.raw, room);
        builder_add_text(builder, stretch, (Span){start, field->span.end - string.raw.size}, false);
    }
    builder_finish_value(builder, field);
}
