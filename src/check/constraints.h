// The constraints that descriptions put on fields, for the checks that apply them.
#pragma once

#include "base/utf8.h"
#include "check/check.h"

#define EACH_CONSTRAINT(each, field)                                                               \
    for (const Constraint *const *(each) = (field)->spec->constraints; (each) && *(each); (each)++)

#define EACH_RECORD_CONSTRAINT(each, record)                                                       \
    for (const Constraint *const *(each) = (record)->spec ? (record)->spec->constraints : NULL;    \
         (each) && *(each); (each)++)

// Whether it is in a form that a registry takes in, and judges by its schema.
static inline bool is_bound_by_schema(const Record *record) {
    return format_has(record->format, HABIT_DEPOSITS) && record->spec && record->spec->constraints;
}

// What the constraint judges of the value. A code in a fixed position is padded with blanks.
static inline Slice constrained_text(const Constraint *constraint, const Field *field) {
    Slice text = field->value;
    if (constraint->length > 0) {
        size_t length = utf8_length(text);
        if (length != constraint->whole_length) {
            return slice_head(text, 0);
        }
        text = length == text.size
                   ? slice_head(slice_from(text, constraint->start), constraint->length)
                   : utf8_head(slice_from(text, utf8_head(text, constraint->start).size),
                               constraint->length);
        // Some systems write a blank as a hyphen, or pad a code with "#" or the fill character.
        while (text.size > 0 && strchr(constraint->length > 1 ? "-#|" : "-", slice_last(text))) {
            text.size--;
        }
    }
    return slice_trim(text);
}

// The field's label, with any position as MARC writes it: "008/15-17".
static inline const char *constrained_label(const Context *context, const Constraint *constraint,
                                            const Field *field) {
    Arena *arena = &context->batch->arena;
    const char *label = labelled(context, field);
    if (constraint->length == constraint->whole_length) {
        return label;
    }
    if (constraint->length > 0) {
        label = arena_format(arena, "%s/%02zu", label, constraint->start);
    }
    if (constraint->length > 1) {
        label = arena_format(arena, "%s-%02zu", label, constraint->start + constraint->length - 1);
    }
    return label;
}
