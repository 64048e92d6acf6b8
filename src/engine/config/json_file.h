// A settings file in JSON, walked so that every complaint can name its place.
// The caller owns a JsonFile, which owns its text, its values and its error.
#pragma once

#include "base/list.h"
#include "input/memory_files.h"
#include "model/place.h"

#include <jansson.h>

typedef struct {
    const char *path;
    Slice text;
    uint64_t start; // the offset of the text, which follows any byte-order mark
    Arena arena;    // owns the text, and serves whoever reads it
    json_t *root;
    char *error; // the first fault, as "PATH:LINE:COLUMN: reason"; or NULL
} JsonFile;

// A value with its place. Only `file` is set in a node for a member that is absent.
typedef struct {
    JsonFile *file;
    json_t *value;
    Slice text;
    const char *name; // of the member that it is, or is an item of
    Slice name_text;
} JsonNode;

// Walks the members of an object, or the items of an array. A lone value counts as one item.
typedef struct {
    JsonNode parent;
    JsonNode child;
    size_t index;
    void *member;
} JsonWalk;

// These two look in `memory`, which may be NULL, before the disk. An editor's unsaved text does not
// count, since it is broken while it is being typed.
bool json_file_exists(const char *path, const MemoryFiles *memory);

// The path is borrowed. On a fault, the node has no value and the file has an error.
JsonNode json_file_load(JsonFile *file, const char *path, const MemoryFiles *memory);
void json_file_free(JsonFile *file);

Span json_span(JsonNode node);

// "PATH:LINE:COLUMN", which the file owns.
const char *json_place(JsonNode node);

// Each step sets `child`. A walk stops early once the file has an error.
bool json_next_member(JsonWalk *walk);
bool json_next_item(JsonWalk *walk);

// The rest record the file's first error, and then return false, NULL or nothing.
bool json_complain(JsonNode node, const char *format, ...) PRINTF_LIKE(2, 3);

// Says that `word` is no `noun`, and which of `known` is nearest. `known` ends with NULL.
bool json_complain_unknown(JsonNode node, const char *noun, const char *word,
                           const char *const *known);

// Checks that the node is an object whose names are all among `known`.
bool json_expect_object(JsonNode node, const char *const *known);

JsonNode json_member(JsonNode object, const char *name);

// A string that is not empty. NULL, with no complaint, for a member that is absent.
const char *json_expect_string(JsonNode node);

// The index in `choices` of the node's string; `fallback` if it is absent or none of them.
size_t json_expect_choice(JsonNode node, const char *noun, const char *const *choices,
                          size_t fallback);

// Adds a string, or an array of them.
void json_expect_strings(JsonNode node, Strings *out);
