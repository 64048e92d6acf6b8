// The findings of duplicate-value, for the checks of this folder and for those that meet a repeat
// as they read a list. Each points to the first occurrence too.
#pragma once

#include "check/check.h"
#include "check/faults.h"

// An item twice in one value. `spelling` is the item as the message is to show it.
Finding *report_repeated_item(const Context *context, const Field *field, Slice item, Slice first,
                              const char *spelling);

// The first of the people who are named twice in one value.
Finding *report_repeated_person(const Faults *repeats, Slice name, Slice first);

// A field that is written just as an earlier one. `gist` is the chief thing that it says.
Finding *report_repeated_field(const Context *context, const Field *field, const Field *first,
                               Slice gist);

// Whether the field may rightly say what another says.
static inline bool restates_another(const Field *field) {
    return (field->spec->traits &
            (BIT(TRAIT_VARIANT) | BIT(TRAIT_RELATED) | BIT(TRAIT_LOCAL) | BIT(TRAIT_UNKNOWN))) != 0;
}
