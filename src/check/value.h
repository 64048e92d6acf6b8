// Small questions about a field and its value, which checks of every family ask.
#pragma once

#include "base/scan.h"
#include "model/record.h"
#include "value/tex.h"

// How far up a chain of parents to look. Real chains are short, and a long one must not make the
// work quadratic.
enum { MOST_ANCESTORS = 8 };

static inline bool record_is_tex(const Record *record) {
    return format_has(record->format, HABIT_TEX);
}

// Without the white space around it, and in TeX without braces around all of it.
static inline Slice bare_value(const Record *record, const Field *field) {
    Slice text = slice_trim(field->value);
    return slice_at(text, 0) == '{' && record_is_tex(record) ? tex_unwrap(text) : text;
}

// Whether the field has a value that no check has found spoilt.
static inline bool is_usable(const Field *field) {
    return field && field->value.size > 0 && !(field->flags & FIELD_EXPLAINED);
}

// Whether the work is a stretch of pages in a larger one.
static inline bool is_contribution(Kind kind) {
    return kind == KIND_ARTICLE || kind == KIND_PAPER || kind == KIND_CHAPTER;
}

static ALWAYS_INLINE bool field_is_among(const Field *field, Roles roles) {
    return roles_has(roles, field_role(field));
}

// The parts of the field's value on either side of `part`.
static inline Slice value_before(const Field *field, Slice part) {
    return slice_between(field->value.data, part.data);
}

static inline Slice value_after(const Field *field, Slice part) {
    return slice_between(slice_end(part), slice_end(field->value));
}

// Drops the ASCII from the front of `rest`, and returns whether anything is left.
static inline bool skip_to_non_ascii(Slice *rest) {
    *rest = slice_between(scan_to_non_ascii(rest->data, slice_end(*rest)), slice_end(*rest));
    return rest->size > 0;
}

static inline size_t count_references(const Record *record) {
    size_t count = 0;
    EACH_CHILD (child, record) {
        count += child->role == ROLE_REFERENCE;
    }
    return count;
}
