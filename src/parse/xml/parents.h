// The parents whose fields the next works inherit: a journal and its issue, say. Works point to
// copies, since a parent is checked on another thread and its batch may be gone before theirs.
// A zeroed XmlParents is ready for use.
#pragma once

#include "base/list.h"
#include "model/record.h"

typedef struct {
    const Record *copy;
    const FieldSpec *spec;
    size_t depth; // of the parent's element
} XmlParent;

typedef struct {
    LIST(XmlParent) chain; // the outermost first
    Arena between_batches;
} XmlParents;

// The parent of the next record, or NULL.
const Record *xml_parents_nearest(const XmlParents *parents);

// Forgets the parents that an element at this depth lies outside of, or takes the place of.
void xml_parents_meet(XmlParents *parents, const FieldSpec *spec, size_t depth);

// Adds a parent, with a copy in `arena`.
void xml_parents_add(XmlParents *parents, XmlParent parent, Arena *arena);

// Keeps the copies when their batch leaves, and puts them in the next one's arena.
void xml_parents_keep(XmlParents *parents);
void xml_parents_restore(XmlParents *parents, Arena *arena);

// The same parents for another reader, which frees its own. It borrows the copies until it
// restores.
XmlParents xml_parents_borrow(const XmlParents *parents);

// Whether an element at this depth would have the same parents in both.
bool xml_parents_agree(const XmlParents *a, const XmlParents *b, size_t depth);

void xml_parents_free(XmlParents *parents);
