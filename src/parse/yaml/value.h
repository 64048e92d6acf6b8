// Gives a field the value of a YAML node, with the pieces that lead back to its source.
#pragma once

#include "parse/tree.h"
#include "parse/yaml/document.h"

// Whether YAML 1.2 takes this for a number, a truth value or null, if it is not in quotation marks.
bool yaml_is_bare_value(Slice text);

// Sets the field's span too. `alias` is the alias through which the scalar was reached, or NULL.
void yaml_set_value(Tree *tree, Field *field, const YamlNode *scalar, const YamlNode *alias);

// The same for lists of scalars, whose value is their text in JSON: [[2019, 5]].
void yaml_set_raw_value(Tree *tree, Field *field, const YamlNode *node, const YamlNode *alias);
