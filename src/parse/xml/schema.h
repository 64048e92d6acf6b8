// The XML Schemas that files are validated against. Nothing is fetched from the network.
#pragma once

#include "base/list.h"
#include "base/slice.h"

typedef struct XmlSchema XmlSchema;

// Keeps each schema once it has been read, since a large one takes seconds to compile. The caller
// owns it, and any number of threads may use it.
typedef struct XmlSchemaStore XmlSchemaStore;

// The schemas that one file may be validated against. All is borrowed.
typedef struct XmlSchemaSet {
    XmlSchemaStore *store;
    Strings named; // paths that the user gave
    Strings found; // and those in the folders that the user gave
} XmlSchemaSet;

XmlSchemaStore *xml_schema_store_new(void);
void xml_schema_store_free(XmlSchemaStore *store);

// Compiles a schema now, and finds its imports through catalog.xml beside it and the catalogues in
// XML_CATALOG_FILES. Returns NULL, or "PATH: fault", which the store owns.
const char *xml_schema_load(XmlSchemaStore *store, const char *path);

// The schema for a document with this root element. NULL if there is none; or if there is a fault
// in the schemas, which is then put in `*fault` and is owned by the store.
const XmlSchema *xml_schema_choose(const XmlSchemaSet *set, Slice namespace_name, Slice root,
                                   const char **fault);
