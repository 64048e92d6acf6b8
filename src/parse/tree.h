// Walks a format's description beside a document of named values that may nest, and makes records
// of what it describes. The readers of JSON, XML and tables are built on it.
//
// A reader starts at the format's `document`. For each name that it meets, it asks tree_member for
// the description, and tree_step what to do with the value:
//
//     TREE_SKIP      pass over it
//     TREE_ENVELOPE  go inside, and ask about its members
//     TREE_RECORD    tree_open_record, its members, tree_close_record, tree_keep
//     TREE_CHILD     the same inside an open record, without tree_keep
//     TREE_FIELD     tree_add_value; or tree_open_group, its members, tree_close_group
//
// Each item of a list has the description of the list. Meanings that depend on another field are
// settled when the record closes. A zeroed Tree is ready for tree_begin, and owns only its builder.
#pragma once

#include "model/batch.h"
#include "parse/builder.h"

typedef struct {
    Batch *batch;
    Builder builder; // readers decode values with it
} Tree;

typedef enum { TREE_SKIP, TREE_ENVELOPE, TREE_RECORD, TREE_CHILD, TREE_FIELD } TreeStep;

// What is made from now on goes to this batch.
static inline void tree_begin(Tree *tree, Batch *batch) {
    tree->batch = batch;
    tree->builder.arena = &batch->arena;
}

// What stands for a member that is not described: NULL, unless every field is wanted.
static ALWAYS_INLINE const FieldSpec *tree_undescribed(const Tree *tree) {
    return tree->batch->settings->every_field ? &UNKNOWN_FIELD : NULL;
}

// `outer` describes what the member is in, and may be NULL. `slot` is the name's spec_slot.
static ALWAYS_INLINE const FieldSpec *tree_member_at(const Tree *tree, const FieldSpec *outer,
                                                     size_t slot, Slice name) {
    const FieldSpec *member = outer ? spec_member_at(outer, slot, name, false) : NULL;
    return member || !outer ? member : tree_undescribed(tree);
}

static ALWAYS_INLINE const FieldSpec *tree_member(const Tree *tree, const FieldSpec *outer,
                                                  Slice name) {
    return tree_member_at(tree, outer, spec_slot(name), name);
}

static ALWAYS_INLINE bool tree_begins_record(const FieldSpec *spec) {
    return spec->role == ROLE_RECORD || spec->role == ROLE_PARENT;
}

static ALWAYS_INLINE bool tree_begins_child(const FieldSpec *spec) {
    return spec->role == ROLE_REFERENCE || spec->role == ROLE_COMPONENT;
}

// A place may be described both as a record and as holding some, as the top of a CSL file is.
// It is an envelope after all if one of its members passes this test.
static ALWAYS_INLINE bool tree_leads_to_records(const FieldSpec *spec) {
    return tree_begins_record(spec) || spec_has(spec, TRAIT_ENVELOPE);
}

static inline TreeStep tree_step(const FieldSpec *spec) {
    if (!spec) {
        return TREE_SKIP;
    }
    if (tree_leads_to_records(spec)) {
        return tree_begins_record(spec) ? TREE_RECORD : TREE_ENVELOPE;
    }
    return tree_begins_child(spec) ? TREE_CHILD : TREE_FIELD;
}

static inline Record *tree_open_record(Tree *tree, const FieldSpec *spec, uint64_t start) {
    Record *record = builder_open_record(&tree->builder, tree->batch->format, spec->role, start);
    record->spec = spec;
    return record;
}

// A record or group that a fault has cut short is not `whole`.
static inline Record *tree_close_record(Tree *tree, uint64_t end, bool whole) {
    Record *record = builder_close_record(&tree->builder, end);
    record->damaged |= !whole;
    return record;
}

// The reader gives the field its spans and its value, before it adds another.
static ALWAYS_INLINE Field *tree_add_value(Tree *tree, const FieldSpec *spec, Slice name) {
    return builder_add(&tree->builder, spec, name);
}

static inline Field *tree_open_group(Tree *tree, const FieldSpec *spec, Slice name,
                                     uint64_t start) {
    return builder_open_group(&tree->builder, spec, name, start);
}

static inline Field *tree_close_group(Tree *tree, uint64_t end, bool whole) {
    Field *group = builder_close_group(&tree->builder, end);
    group->flags |= whole ? 0 : FIELD_UNSURE;
    return group;
}

// A reader asks this as it adds members, and adds no more once it is true.
static ALWAYS_INLINE bool tree_is_full(const Tree *tree) {
    return builder_is_full(&tree->builder);
}

// Adds a closed top-level record to the batch; or, if it is past the limit, refuses the file.
static inline void tree_keep(Tree *tree, Record *record) {
    if (tree_is_full(tree)) {
        tree->batch->failure = PAST_FIELD_LIMIT;
    } else {
        LIST_PUSH(&tree->batch->records, record);
    }
}

static inline void tree_free(Tree *tree) {
    builder_free(&tree->builder);
}
