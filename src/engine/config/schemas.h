// Turns the paths of --schema, or of the key "schema", into a set of files.
#pragma once

#include "base/arena.h"
#include "parse/xml/schema.h"

// Adds each file, and the .xsd files in and below each folder. Returns NULL or a fault. The arena
// owns that, and the paths that are found.
const char *schemas_add(XmlSchemaSet *set, const Strings *paths, Arena *arena);
