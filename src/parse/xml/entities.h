// What the entities of one document stand for. They are expanded here and not by libxml2, so that
// nothing outside the file is read and the limits are ours. A zeroed XmlEntities is ready for use,
// and owns all that it returns.
#pragma once

#include "base/arena.h"
#include "base/table.h"
#include "base/utf8.h"

typedef struct {
    Slice text;    // a NUL follows it
    bool declared; // by the document, rather than by a standard
    bool unknown;  // is external, holds elements or is declared elsewhere, so `text` will not do
    enum { ENTITY_EXPANDED, ENTITY_UNEXPANDED, ENTITY_EXPANDING } state;
} XmlEntity;

typedef struct XmlEntities {
    Table by_name;
    Arena arena;
    bool has_unread_declarations; // such as a DTD's, so that any name may be an entity
    uint64_t bytes_made;
    uint64_t bytes_read; // kept up by the owner, since a longer file may expand to more
    const char *refusal; // the limit that was passed, or NULL
} XmlEntities;

// `text.data` is NULL for an external entity.
void xml_entities_declare(XmlEntities *entities, Slice name, Slice text);

// Expands an entity that the document refers to. NULL if there can be none of this name.
const XmlEntity *xml_entities_use(XmlEntities *entities, Slice name);

// Moves the reference that `source` starts with out of it. An entity must have been used already,
// and a numbered character is written to `room`.
XmlEntity xml_take_reference(const XmlEntities *entities, Slice *source,
                             char room[static UTF8_LONGEST + 1]);

void xml_entities_free(XmlEntities *entities);
