// How a key ties one record to another of its collection. The reader that holds the collection
// works these out, and its arena owns them.
#pragma once

#include "model/field.h"

typedef enum {
    LINK_NAMED,     // a field names the target, as crossref does
    LINK_ALIAS,     // a field gives the record a further key, which the target already has
    LINK_CASE_TWIN, // the record's own key is the earlier target's, but for its case
} LinkKind;

typedef struct Link {
    LinkKind kind;
    const Field *field; // NULL for a twin
    Slice key;
    const struct Record *target; // NULL if no record has the key
    Slice nearest;               // then a key that may have been meant; or empty
    bool closes_cycle;           // the target inherits from this record, and so lends it nothing
    struct Link *next;
} Link;

// Moves the next key out of a field's value. A field that is no list names one, commas and all.
static inline Slice link_take_key(const Field *field, Slice *keys) {
    return slice_trim(slice_split(keys, field_has(field, TRAIT_LIST) ? ',' : '\0'));
}

#define EACH_LINK(link, record)                                                                    \
    for (const Link *(link) = (record)->links; (link); (link) = (link)->next)
