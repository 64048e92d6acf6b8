// One node of a YAML document, with its place.
#pragma once

#include "base/arena.h"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP, NODE_ALIAS } YamlKind;

typedef enum { STYLE_PLAIN, STYLE_SINGLE, STYLE_DOUBLE, STYLE_BLOCK } YamlStyle;

typedef struct YamlNode YamlNode;

struct YamlNode {
    Slice source; // with its quotation marks or brackets, and without any anchor or tag
    Slice value;  // of a scalar. It is a part of `source`, unless it had to be decoded

    const YamlNode *first; // of a list or a map; or what an alias stands for
    const YamlNode *next;  // in its list or map, or the next document
    const YamlNode *key;   // of a map's member

    YamlKind kind;
    YamlStyle style; // a list or a map is STYLE_BLOCK unless it is in brackets
    bool has_anchor;
    bool has_tag;
    bool is_unfinished; // a fault has cut it short
};
