// One named value of a record. Its text is borrowed from the batch that holds the record.
//
// A record's fields stand in one array, in source order. A field may be a group, such as an author,
// a date or a MARC data field: its members follow it directly.
#pragma once

#include "base/arena.h"
#include "base/classes.h"
#include "model/format.h"
#include "model/place.h"

// How a stretch of a decoded value came from the source. It lasts until the next piece begins.
// If it is as long as its source, the two match byte for byte; otherwise it maps as a whole.
typedef struct {
    uint32_t value_at;
    uint32_t source_at; // from the start of the field's span
    uint32_t source_size : 31;
    uint32_t indirect : 1; // the text is defined elsewhere, as a macro's is
} Piece;

enum {
    FIELD_GROUP = 1 << 0,    // has members instead of a value (an XML element may have both)
    FIELD_BARE = 1 << 1,     // written without delimiters: a number, null, a lone macro
    FIELD_INDIRECT = 1 << 2, // some of the value came from a macro
    FIELD_UNSURE = 1 << 3,   // the value could not be read whole; only its presence counts
    FIELD_ITEM = 1 << 4,     // one item of a JSON array, whose name stands before the array
    FIELD_REPEAT_OK =
        1 << 5, // the reader has dealt with any repetition: a continuation, a JSON key
    FIELD_EXPLAINED = 1 << 6, // a check has reported the value; comparisons leave it alone
    FIELD_DERIVED = 1 << 7,   // cut from another field, as 008's dates are; it cannot be removed
};

typedef struct {
    Slice name;            // as written; for a MARC subfield, its code
    Slice value;           // with the syntax's escapes and line wrapping undone, but not TeX's
    Span span;             // of the value, inside its delimiters
    Span whole;            // of name, value and delimiters
    const FieldSpec *spec; // never NULL
    const Piece *pieces;   // NULL when `value` is the text of `span`
    uint32_t piece_count;
    uint32_t up;          // how many fields back its group stands; 0 if it has none
    uint32_t descendants; // how many of the following fields are inside it
    ByteClasses classes;  // of the value; set before any check runs
    uint8_t flags;
    uint8_t name_at; // where in `whole` the name starts
} Field;

static inline Role field_role(const Field *field) {
    return field->spec->role;
}

static inline bool field_has(const Field *field, Trait trait) {
    return spec_has(field->spec, trait);
}

static inline bool is_never_cited(const Field *field) {
    return (field_role(field) == ROLE_ABSTRACT || field_role(field) == ROLE_KEYWORDS) &&
           !field_has(field, TRAIT_TYPESET);
}

// The group that the field is in, or NULL.
static inline const Field *field_group(const Field *field) {
    return field->up ? field - field->up : NULL;
}

// Visits the direct members of a group.
#define EACH_MEMBER(member, group)                                                                 \
    for (const Field *(member) = (group) + 1; (member) <= (group) + (group)->descendants;          \
         (member) += (member)->descendants + 1)

// The first field at any depth inside `group` that has this role and a value, or NULL.
const Field *field_member(const Field *group, Role role);

// Where `part`, a slice of the field's value, stands in the source.
Span field_span_of(const Field *field, Slice part);

// Whether `part` is spelt out in one unbroken stretch of source, so that an edit can replace it.
bool field_can_edit(const Field *field, Slice part);

// Where the field's name stands; or its value, if the name stands elsewhere.
Span field_name_span(const Field *field);

// The name with those of its groups: "isbn", "author.family", "020$a".
const char *field_label(const Field *field, const Format *format, Arena *arena);
