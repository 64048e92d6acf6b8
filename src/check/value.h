// Small questions about a field and its value, which checks of every family ask.
#pragma once

#include "base/scan.h"
#include "works/values.h"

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

// The given name that goes with a family name, or the reverse; or NULL. A huge group is not
// searched once for each of its members.
static inline const Field *other_name_part(const Field *field) {
    enum { MOST_MEMBERS = 256 };
    const Field *person = field_group(field);
    return person && person->descendants <= MOST_MEMBERS
               ? field_member(person, field_role(field) == ROLE_FAMILY ? ROLE_GIVEN : ROLE_FAMILY)
               : NULL;
}

// Whether the names are known to be for bibtex, or for biber.
static inline bool is_for_bibtex(const Format *format) {
    return format->dialect && format_has(format, HABIT_TEX) &&
           !format_has(format, HABIT_EXTENDED_NAMES);
}

static inline bool is_for_biber(const Format *format) {
    return format->dialect && format_has(format, HABIT_EXTENDED_NAMES);
}
