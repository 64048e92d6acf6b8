// YAML as a tree of nodes with their places, through libyaml. Scalars stay text, as they are
// written. The arena owns the tree, which also borrows from the text.
#pragma once

#include "parse/yaml/node.h"

typedef struct {
    const YamlNode *first; // the first document, or NULL. After a fault, all that came before it

    const char *refusal; // a limit was passed or libyaml is missing, and there is no tree; or NULL
    const char *fault;   // why reading stopped, as a clause; or NULL
    Slice fault_source;  // where
    const char *control; // the first control character, which YAML forbids; it is read all the same
} YamlFile;

YamlFile yaml_load(Slice text, Arena *arena);

// These take NULL for a node, and look through aliases.

static inline const YamlNode *yaml_resolved(const YamlNode *node) {
    return node && node->kind == NODE_ALIAS ? node->first : node;
}

static inline bool yaml_is(const YamlNode *node, YamlKind kind) {
    return node && yaml_resolved(node)->kind == kind;
}

// The value of the first member of that name, or NULL.
const YamlNode *yaml_member(const YamlNode *map, const char *name);

// Whether it is left out, or is written "null" or "~".
bool yaml_is_null(const YamlNode *node);

// Visits the items of a list, or the members of a map. Anything else has none.
#define EACH_NODE(node, outer)                                                                     \
    for (const YamlNode *(node) = (outer) ? yaml_resolved(outer)->first : NULL; (node);            \
         (node) = (node)->next)
