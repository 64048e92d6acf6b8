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
static inline char json_peek(JsonCursor *cursor) {
    for (const char *at = cursor->at; at < cursor->end; at++) {
        if ((unsigned char)*at > ' ' || !is_space(*at)) {
            cursor->at = at;
            return *at;
        }
    }
    cursor->at = cursor->end;
    return '\0';
}

// Moves past `byte` if it comes next.
static inline bool json_accept(JsonCursor *cursor, char byte) {
    bool found = json_peek(cursor) == byte;
    cursor->at += found;
    return found;
}

bool json_read_string_slowly(JsonCursor *cursor, JsonString *string);

// The cursor must be at a quotation mark.
static inline bool json_read_string(JsonCursor *cursor, JsonString *string) {
    const char *start = cursor->at + 1;
    const char *stop = scan_to_control(start, cursor->end, '"', '\\', '"');
    *string = (JsonString){slice_between(start, stop), false};
    if (stop < cursor->end && *stop == '"') {
        cursor->at = stop + 1;
        return true;
    }
    return json_read_string_slowly(cursor, string);
}

// A number, true, false or null.
bool json_read_literal(JsonCursor *cursor, Slice *literal);

// A member's name and its colon.
static inline bool json_read_name(JsonCursor *cursor, JsonString *name) {
    if (json_peek(cursor) != '"') {
        return json_fail(cursor, "expected a member's name in double quotes");
    }
    if (!json_read_string(cursor, name)) {
        return false;
    }
    return json_accept(cursor, ':') || json_fail(cursor, "expected \":\" after the member's name");
}

// Points the cursor at the cause of a missing or needless comma, and fails.
bool json_fail_at_separator(JsonCursor *cursor, const char *value_end, char closer);

// After a member or item: moves past the comma and returns true, or past `closer` and returns
// false. Also false on a fault.
static inline bool json_more(JsonCursor *cursor, char closer) {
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

// Sets the field's span, value and pieces. The string's first byte is at `offset` in the file.
void json_set_value(Builder *builder, Field *field, JsonString string, uint64_t offset);
