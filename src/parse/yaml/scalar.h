// Pairs the stretches of a YAML scalar's value with those of its source.
#pragma once

#include "parse/yaml/node.h"

// What is left of both.
typedef struct {
    Slice source;
    Slice value;
    YamlStyle style;
} ScalarWalk;

typedef struct {
    Slice source;
    Slice value;
    bool is_literal; // neither an escape nor white space, so the value is the source
} Stretch;

// A scalar's source without its quotation marks, or a block's without its header.
Slice scalar_content(const YamlNode *node);

static inline ScalarWalk scalar_walk(const YamlNode *node, Slice value) {
    return (ScalarWalk){scalar_content(node), value, node->style};
}

// Returns false at the end.
bool scalar_take(ScalarWalk *walk, Stretch *stretch);
