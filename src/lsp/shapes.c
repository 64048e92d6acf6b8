#include "lsp/shapes.h"

#include "report/emit.h"

const json_t *member(const json_t *object, const char *path) {
    for (Slice rest = slice_of(path); object && rest.size > 0;) {
        Slice step = slice_split(&rest, '.');
        char name[64];
        snprintf(name, sizeof name, "%.*s", SLICE_PRINTF(step));
        object = json_object_get(object, name);
    }
    return object;
}

Slice read_text(const json_t *value) {
    return (Slice){json_string_value(value), json_string_length(value)};
}

const char *read_name(const json_t *value) {
    Slice text = read_text(value);
    return slice_find_byte(text, '\0') == NOT_FOUND ? text.data : NULL;
}

bool list_includes(const json_t *list, const char *word) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (slice_is(read_text(json_array_get(list, i)), word)) {
            return true;
        }
    }
    return false;
}

// Some clients say "the end" with the largest number they have, which need not be an integer.
static bool read_count(const json_t *value, size_t *count) {
    double number = json_number_value(value);
    bool valid = json_is_number(value) && number >= 0;
    *count = valid && number < INT32_MAX ? (size_t)number : INT32_MAX;
    return valid;
}

bool read_point(const json_t *value, Point *point) {
    return read_count(member(value, "line"), &point->line) &&
           read_count(member(value, "character"), &point->character);
}

bool read_range(const json_t *value, Range *range) {
    return read_point(member(value, "start"), &range->start) &&
           read_point(member(value, "end"), &range->end);
}

void emit_range(Buffer *out, const char *lead, Range range) {
    buffer_add_string(out, lead);
    emit_number(out, "{\"start\":{\"line\":", range.start.line);
    emit_number(out, ",\"character\":", range.start.character);
    emit_number(out, "},\"end\":{\"line\":", range.end.line);
    emit_number(out, ",\"character\":", range.end.character);
    buffer_add_string(out, "}}");
}
