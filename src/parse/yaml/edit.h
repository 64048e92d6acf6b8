// How an edit is spelt in YAML. Fields and records are added and removed only as whole lines.
#pragma once

#include "model/editing.h"

extern const Editing YAML_EDITING;
