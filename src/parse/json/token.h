// The tokens of JSON text. A cursor borrows its text and stops at the first fault.
#pragma once

#include "base/scan.h"
#include "parse/builder.h"

typedef struct {
    const char *at;
    const char *end;
    const char *fault; // what is wrong at `at`, or NULL
} JsonCursor;

typedef struct {
    Slice raw; // between the quotation marks
    bool escaped;
} JsonString;

// The faults that have one remedy.
extern const char JSON_NEEDLESS_COMMA[];
extern const char JSON_MISSING_COMMA[];

// Always returns false, for the caller to pass on.
static inline bool json_fail(JsonCursor *cursor, const char *fault) {
    cursor->fault = fault;
    return false;
}

// Skips white space and returns the next byte, or NUL at the end.
static ALWAYS_INLINE char json_peek(JsonCursor *cursor) {
    for (; cursor->at < cursor->end; cursor->at++) {
        char next = *cursor->at;
        if ((unsigned char)next > ' ' || !is_space(next)) {
            return next;
        }
    }
    return '\0';
}

// Moves past `byte` if it comes next.
static ALWAYS_INLINE bool json_accept(JsonCursor *cursor, char byte) {
    if ((cursor->at == cursor->end || *cursor->at != byte) && json_peek(cursor) != byte) {
        return false;
    }
    cursor->at++;
    return true;
}

// Goes on from the first escape or fault in a string, where the cursor is.
bool json_finish_string(JsonCursor *cursor);

// The cursor must be at a quotation mark.
static ALWAYS_INLINE bool json_read_string(JsonCursor *cursor, JsonString *string) {
    const char *start = cursor->at + 1;
    const char *stop = scan_to_control(start, cursor->end, '"', '\\', '"');
    bool is_plain = stop < cursor->end && *stop == '"';
    cursor->at = stop;
    if (!is_plain && !json_finish_string(cursor)) {
        return false;
    }
    *string = (JsonString){slice_between(start, cursor->at++), !is_plain};
    return true;
}

// A number, true, false or null.
bool json_read_literal(JsonCursor *cursor, Slice *literal);

// A member's name and its colon.
static ALWAYS_INLINE bool json_read_name(JsonCursor *cursor, JsonString *name) {
    if (json_peek(cursor) != '"') {
        return json_fail(cursor, "expected a member's name in double quotes");
    }
    if (!json_read_string(cursor, name)) {
        return false;
    }
    return json_accept(cursor, ':') || json_fail(cursor, "expected \":\" after the member's name");
}

typedef enum {
    JSON_PLAIN_NOTHING,
    JSON_PLAIN_NAME,   // the cursor is after the colon
    JSON_PLAIN_MEMBER, // the cursor is after the value
} JsonPlain;

// Reads as much of "name":"value" as is written just so, with no escapes, in one look. Most members
// of a dump are.
static ALWAYS_INLINE JsonPlain json_read_plain(JsonCursor *cursor, Slice *name, Slice *value) {
    const char *start = cursor->at + 1;
    if (cursor->end - cursor->at <= MARKS_WIDTH + 1 || *cursor->at != '"') {
        return JSON_PLAIN_NOTHING;
    }
    uint64_t marks = scan_marks(start, '"', '\\');
    const char *name_end = start + __builtin_ctzll(marks | BIT(MARKS_WIDTH - 3));
    if (memcmp(name_end, "\":", 2) != 0) {
        return JSON_PLAIN_NOTHING;
    }
    *name = slice_between(start, name_end);
    cursor->at = name_end + 2;
    if (*cursor->at != '"') {
        return JSON_PLAIN_NAME;
    }
    marks &= marks - 1;
    marks &= marks - 1;
    const char *stop = marks ? start + __builtin_ctzll(marks)
                             : scan_to_control(start + MARKS_WIDTH, cursor->end, '"', '\\', '"');
    if (stop == cursor->end || *stop != '"') {
        return JSON_PLAIN_NAME;
    }
    *value = slice_between(name_end + 3, stop);
    cursor->at = stop + 1;
    return JSON_PLAIN_MEMBER;
}

// Points the cursor at the cause of a missing or needless comma, and fails.
bool json_fail_at_separator(JsonCursor *cursor, const char *value_end, char closer);

// After a member or item: moves past the comma and returns true, or past `closer` and returns
// false. Also false on a fault.
static ALWAYS_INLINE bool json_more(JsonCursor *cursor, char closer) {
    const char *value_end = cursor->at;
    if (json_accept(cursor, ',')) {
        return json_peek(cursor) != closer || json_fail_at_separator(cursor, value_end, closer);
    }
    return !json_accept(cursor, closer) && json_fail_at_separator(cursor, value_end, closer);
}

// Moves past one value of text that is known to be valid.
void json_skip_valid(JsonCursor *cursor);

// Moves one escape out of `raw`, which starts with a valid one, and returns its character.
int32_t json_take_escape(Slice *raw);

// The string's text, in the arena if it had to be decoded.
Slice json_decode(JsonString string, Arena *arena);

// Replaces the field's value, which is the source text of its span, with its decoded form.
void json_decode_field(Builder *builder, Field *field);

// Sets the field's span, value and pieces. The string's first byte is at `offset` in the file.
static inline void json_set_value(Builder *builder, Field *field, JsonString string,
                                  uint64_t offset) {
    field->span = (Span){offset, offset + string.raw.size};
    field->value = string.raw;
    if (string.escaped) {
        json_decode_field(builder, field);
    }
}
