// The members and attributes that a description says a field or a record needs.
// Where a function takes a `group`, NULL stands for the record itself.
#pragma once

#include "check/check.h"

// Whether the field is among those that its group or record cannot be without.
bool is_needed(const Record *record, const Field *field);

// The first member, and the one after `member`; NULL at the end.
const Field *first_member(const Record *record, const Field *group);
const Field *next_member(const Record *record, const Field *group, const Field *member);

// Whether the description calls the field by one of `choices`, which "|" separates.
bool is_called_one_of(Slice choices, const Field *field);

// An XML element that holds no text of any role may say all in its attributes.
bool member_has_content(const Record *record, const Field *member);

// The member that is one of `choices`: one with content if there is any, or an empty one, or NULL.
const Field *find_member(const Record *record, const Field *group, Slice choices);
