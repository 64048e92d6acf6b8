// The JSON reader against jansson, on generated documents and on damaged copies of them.
#include "parse/json/value.h"
#include "support.h"

#include <jansson.h>

static const char *pick(uint64_t *seed, const char *const *choices, size_t count) {
    return choices[random_below(seed, count)];
}

static void add_string(Buffer *out, uint64_t *seed) {
    static const char *const PARTS[] = {"a",         "moss and lichen on old walls",
                                        " ",         "\\\"",
                                        "\\\\",      "\\/",
                                        "\\n",       "\\t",
                                        "\\b\\f\\r", "\\u00e9",
                                        "\\u2010",   "\\ud83c\\udf3f",
                                        "é",         "🌿",
                                        "{",         "]",
                                        ","};
    for (size_t count = random_below(seed, 6); count > 0; count--) {
        buffer_add_string(out, pick(seed, PARTS, COUNT(PARTS)));
    }
}

static void add_space(Buffer *out, uint64_t *seed) {
    static const char *const SPACES[] = {"", "", "", " ", "\n  ", "\t", "\r\n"};
    buffer_add_string(out, pick(seed, SPACES, COUNT(SPACES)));
}

static void add_value(Buffer *out, uint64_t *seed, size_t kind, int depth) {
    static const char *const LITERALS[] = {"0",       "-7",   "2019",  "1.50", "2e3",
                                           "-0.5E-2", "true", "false", "null"};
    add_space(out, seed);
    if (kind == 0) {
        buffer_add_string(out, pick(seed, LITERALS, COUNT(LITERALS)));
    } else if (kind == 1) {
        buffer_add_byte(out, '"');
        add_string(out, seed);
        buffer_add_byte(out, '"');
    } else {
        buffer_add_byte(out, kind == 2 ? '[' : '{');
        for (size_t i = 0, count = random_below(seed, 5); i < count; i++) {
            buffer_add_string(out, i > 0 ? "," : "");
            if (kind == 3) {
                buffer_format(out, "\"n%zu", i);
                add_string(out, seed);
                buffer_add_string(out, "\":");
            }
            add_value(out, seed, random_below(seed, depth < 4 ? 4 : 2), depth + 1);
        }
        buffer_add_byte(out, kind == 2 ? ']' : '}');
    }
    add_space(out, seed);
}

// Walks jansson's tree and the record's fields together. Returns the next field.
static const Field *assert_same(json_t *value, const char *name, const Field *field) {
    size_t index = 0;
    const char *key = NULL;
    json_t *inner = NULL;
    if (json_is_array(value)) {
        json_array_foreach (value, index, inner) {
            field = assert_same(inner, name, field);
        }
        return field;
    }
    ASSERT_SLICE(field->name, name);
    const Field *next = field + 1;
    json_object_foreach (value, key, inner) {
        next = assert_same(inner, key, next);
    }
    ck_assert(next == field + 1 + field->descendants);
    if (json_is_string(value)) {
        ASSERT_SLICE(field->value, json_string_value(value));
    } else if (json_is_number(value)) {
        ck_assert(strtod(field->value.data, NULL) == json_number_value(value));
    } else {
        ASSERT_SLICE(field->value, json_is_true(value)    ? "true"
                                   : json_is_false(value) ? "false"
                                                          : "");
    }
    return next;
}

static void compare(Slice text) {
    Settings settings = {.every_field = true};
    Batch batch = {.settings = &settings, .format = format_named(SLICE("csl-json"))};
    JsonParser parser = {.cursor = {text.data, slice_end(text), NULL}, .text = text.data};
    tree_begin(&parser.tree, &batch);
    json_peek(&parser.cursor);
    const Record *record = json_read_record(&parser, &UNKNOWN_FIELD);
    bool accepted = !record->damaged && json_peek(&parser.cursor) == '\0';

    json_error_t error;
    json_t *root = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &error);
    enum json_error_code code = root ? json_error_unknown : json_error_code(&error);
    // The reader goes on past these, and leaves them to the rules.
    bool is_lenient = code == json_error_invalid_utf8 || code == json_error_duplicate_key ||
                      code == json_error_numeric_overflow ||
                      (!root && strstr(error.text, "invalid Unicode"));
    ck_assert_msg(is_lenient || accepted == (root != NULL), "%.*s", SLICE_PRINTF(text));
    const Field *field = record->fields;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (root, key, value) {
        field = assert_same(value, key, field);
    }
    ck_assert(!root || field == record->fields + record->field_count);
    json_decref(root);
    json_parser_free(&parser);
    batch_free(&batch);
}

START_TEST(reader_agrees_with_jansson) {
    static const char DAMAGE[] = "\"\\,:{}[]e-.1 \nx";
    uint64_t seed = 7;
    for (int round = 0; round < 3000; round++) {
        Buffer text = {0};
        add_value(&text, &seed, 3, 0);
        buffer_string(&text);
        compare(buffer_slice(&text));
        size_t first = slice_find_byte(buffer_slice(&text), '{') + 1;
        text.data[first + random_below(&seed, text.size - first)] =
            DAMAGE[random_below(&seed, sizeof DAMAGE - 1)];
        compare(buffer_slice(&text));
        buffer_free(&text);
    }
}
END_TEST

RUN_TESTS(reader_agrees_with_jansson)
