// Spells JSON straight into a buffer, since a tree for each finding or field costs more than
// checking it. `lead` is the JSON that comes before the value, such as `,"line":`.
#pragma once

#include "base/buffer.h"
#include "model/finding.h"

// A string in quotes. Invalid bytes become U+FFFD, and what a terminal would act on is escaped.
void emit_quoted(Buffer *out, Slice text);

// False if an edit holds invalid bytes, since to apply it with U+FFFD would damage the file.
bool emit_can_spell(const Fix *fix);

static inline void emit_text(Buffer *out, const char *lead, Slice text) {
    buffer_add_string(out, lead);
    emit_quoted(out, text);
}

static inline void emit_string(Buffer *out, const char *lead, const char *text) {
    emit_text(out, lead, slice_of(text));
}

static inline void emit_text_or_null(Buffer *out, const char *lead, Slice text) {
    buffer_add_string(out, lead);
    if (text.size > 0) {
        emit_quoted(out, text);
    } else {
        buffer_add_string(out, "null");
    }
}

static inline void emit_number(Buffer *out, const char *lead, uint64_t number) {
    buffer_add_string(out, lead);
    buffer_add_number(out, number);
}

static inline void emit_boolean(Buffer *out, const char *lead, bool value) {
    buffer_add_string(out, lead);
    buffer_add_string(out, value ? "true" : "false");
}

// Begins an array's item with `lead`, after a comma unless the array has just been opened.
static inline void emit_item(Buffer *out, const char *lead) {
    if (slice_last(buffer_slice(out)) != '[') {
        buffer_add_byte(out, ',');
    }
    buffer_add_string(out, lead);
}
