// How a table spells an edit. The batch's `parse_context` is its Sheet.
#pragma once

#include "model/editing.h"

extern const Editing TABLE_EDITING;
