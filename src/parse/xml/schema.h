// Validation against an XML Schema, while a file streams past. Nothing is fetched from the network.
#pragma once

// Read-only once loaded, so any number of threads may validate against it. The caller owns it.
typedef struct XmlSchema XmlSchema;

// Compiles the schema, and finds its imports through the catalogues in XML_CATALOG_FILES. Call it
// before other threads start. On a fault, returns NULL and sets `*error`, which the caller frees.
XmlSchema *xml_schema_load(const char *path, char **error);

void xml_schema_free(XmlSchema *schema);
