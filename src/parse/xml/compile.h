// Compiles one XML Schema with its imports, without the network.
#pragma once

#include "parse/xml/library.h"

// The caller owns the schema. On a fault, returns NULL and sets `*error`, which the caller frees.
xmlSchema *xml_schema_compile(const char *path, char **error);
