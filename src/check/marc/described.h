// What the checks of MARC's structure and of its tags share.
#pragma once

#include "check/check.h"

// Visits the tags of a record, and the parts that were cut from them.
#define EACH_TAG(field, record)                                                                    \
    for (const Field *(field) = (record)->fields;                                                  \
         (field) < (record)->fields + (record)->field_count; (field) += (field)->descendants + 1)

static inline bool is_described(const Field *field) {
    return slice_at(field->spec->name, 0) != '*';
}
