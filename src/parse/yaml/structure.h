// The faults in a YAML tree that leave no trace in the fields that are made of it.
// Each is reported at `alias`, if that is how the node was reached.
#pragma once

#include "model/diagnose.h"
#include "parse/yaml/document.h"

// A node with its description.
typedef struct {
    const YamlNode *node; // never an alias
    const FieldSpec *spec;
    Slice name;
    const YamlNode *key;   // NULL for an item or a document
    const YamlNode *alias; // the outermost one that leads here, or NULL
    bool is_item;
} Described;

// Where a finding about the node as a whole points: its name, or else its first character.
Span yaml_head_span(const Batch *batch, const Described *described);

void yaml_check_names(const Context *context, const Described *map);

// Reports the works inside the context's record that stand where its description has nothing.
// `outer` describes the node, or is NULL.
void yaml_check_nesting(const Context *context, const FieldSpec *outer, const YamlNode *node);

// Reports a record whose key is the name of a field that looks like a record, as a parent does.
void yaml_check_key(const Context *context, const Described *map);

// These report, and return false, if the node is not to be read.
bool yaml_can_be_record(const Context *context, const Described *described);
bool yaml_can_be_list(const Context *context, const Described *list);

// In a list that is a set. `earlier` starts empty, and the caller frees it.
bool yaml_is_new_item(const Context *context, const Described *item, Table *earlier);
