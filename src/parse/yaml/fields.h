// Makes records and fields of a YAML tree, as its format's description says.
#pragma once

#include "parse/tree.h"
#include "parse/yaml/document.h"

// `document` is the top node of one document.
void yaml_read_records(Tree *tree, const YamlNode *document);
