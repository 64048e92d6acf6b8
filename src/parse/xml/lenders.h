// The parents whose fields the next works inherit: a journal and its issue, say. Works point to
// copies, since a parent is checked on another thread and its batch may be gone before theirs.
// A zeroed XmlLenders is ready for use.
#pragma once

#include "base/list.h"
#include "model/record.h"

typedef struct {
    const Record *copy;
    const FieldSpec *spec;
    size_t depth; // of the parent's element
} XmlLender;

typedef struct {
    LIST(XmlLender) chain; // the outermost first
    Arena between_batches;
} XmlLenders;

// The parent of the next record, or NULL.
const Record *xml_lenders_nearest(const XmlLenders *lenders);

// Ends the loans that an element at this depth lies outside of, or takes the place of.
void xml_lenders_meet(XmlLenders *lenders, const FieldSpec *spec, size_t depth);

// Adds a parent, with a copy in `arena`.
void xml_lenders_add(XmlLenders *lenders, XmlLender parent, Arena *arena);

// Keeps the copies when their batch leaves, and puts them in the next one's arena.
void xml_lenders_keep(XmlLenders *lenders);
void xml_lenders_restore(XmlLenders *lenders, Arena *arena);

void xml_lenders_free(XmlLenders *lenders);
