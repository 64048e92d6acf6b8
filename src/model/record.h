// One work and the works that it cites. The batch's arena owns a record and all it points to.
#pragma once

#include "model/field.h"
#include "model/link.h"
#include "model/roles.h"

typedef struct Record Record;

struct Record {
    const Format *format;  // in the dialect that it was read in
    const FieldSpec *spec; // what describes it, in a syntax that tree.h walks; else NULL
    Role role;             // ROLE_RECORD, ROLE_PARENT, ROLE_REFERENCE or ROLE_COMPONENT
    bool damaged;          // reading stopped at an error, so fields may be lacking
    bool stub; // a deletion, or there only to lend its fields: nothing is required of it
    Span span;

    Slice id; // its key, DOI or control number; may be empty
    Slice type_name;
    const TypeSpec *type; // NULL if the format has no type of that name
    Span type_span;
    Place head; // stands for the whole record in findings: its id, or else its first characters

    Field *fields;
    size_t field_count;
    Roles roles;   // of the fields
    Traits traits; // all that any of them has

    Record *children; // references and components, chained by `next`
    Record *next;
    const Record *owner; // the record that this is a child of, or NULL
    size_t number;       // among its owner's children, from 1

    // Lends its fields: a crossref target, or the journal around an article. It is checked on its
    // own, perhaps in another batch, so no finding of this record may point into it.
    // Chains of parents always end.
    const Record *parent;
    Link *links; // in no set order

    const struct Work *work;       // once someone has asked for it (works/work.h)
    const struct RecordKeys *keys; // what the search for duplicates compares; set by the checks
};

#define EACH_FIELD(field, record)                                                                  \
    for (const Field *(field) = (record)->fields;                                                  \
         (field) < (record)->fields + (record)->field_count; (field)++)

#define EACH_CHILD(child, record)                                                                  \
    for (const Record *(child) = (record)->children; (child); (child) = (child)->next)

static inline Kind record_kind(const Record *record) {
    return record->type ? record->type->kind : KIND_UNKNOWN;
}

static inline bool record_has_role(const Record *record, Role role) {
    return roles_has(record->roles, role);
}

// The first field of this role that has a value or members and is about the record itself:
// not a variant, and not related to another work. NULL if there is none.
const Field *record_field(const Record *record, Role role);

// The same, but asks the record's parents too.
const Field *record_inherited_field(const Record *record, Role role);

// The first top-level field that the description calls `name`, or NULL.
const Field *record_field_named(const Record *record, Slice name);

// The record itself, or the outermost one that it is a child of.
const Record *record_top(const Record *record);
