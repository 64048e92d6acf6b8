// The fields that a record's type requires, and whether the record or its parents have them.
#pragma once

#include "check/check.h"

// A record with more fields is not searched once for each of its fields or heirs.
enum { MOST_FIELDS_SEARCHED = 512 };

// Whether the field has members, or a value that is more than white space.
bool has_content(const Field *field);

// Whether the record has a value for one of `choices`, as in "author|editor" or ":title", or
// inherits one.
bool requirement_is_met(const Context *context, Slice choices);

// Whether the field, with a value or without, is one of `choices`.
bool requirement_names(Slice choices, const Field *field);

// Whether the field can be removed. Without it the record might lack something, or inherit what the
// field was there to block.
bool can_do_without(const Record *record, const Field *field);

// The second word of the pair "first:second" in this fact that starts with `first`; or nothing.
Slice fact_paired_with(const Format *format, const char *key, Slice first);
