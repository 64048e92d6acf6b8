// A field's value as works and checks read it.
#pragma once

#include "model/record.h"
#include "value/date.h"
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

// The date itself or the member of it that has a year, or NULL.
static inline const Field *year_in(const Field *date, DatePart *year) {
    for (const Field *field = date; field <= date + date->descendants; field++) {
        Slice text = field->value;
        if (years_take(&text, year)) {
            return field;
        }
    }
    return NULL;
}
