// How an edit is spelt in tagged lines.
#pragma once

#include "model/batch.h"

extern const Editing TAGGED_EDITING;
