// The members and attributes that a description says a field or a record needs.
// Where a function takes a `group`, NULL stands for the record itself.
#pragma once

#include "check/check.h"

static inline bool is_attribute(const Field *field) {
    return slice_at(field->spec->name, 0) == '@';
}

// Whether its group or record cannot be without the field, and has no other in its stead.
bool is_needed(const Record *record, const Field *field);

// The first member, and the one after `member`; NULL at the end.
const Field *first_member(const Record *record, const Field *group);
const Field *next_member(const Record *record, const Field *group, const Field *member);

// Whether `name` is one of `choices`, which "|" separates.
bool is_one_of(Slice choices, Slice name);

// An XML element that holds no text of any role may say all in its attributes.
bool member_has_content(const Record *record, const Field *member);

// The member that is one of `choices`: one with content if there is any, or an empty one, or NULL.
const Field *find_member(const Record *record, const Field *group, Slice choices);
