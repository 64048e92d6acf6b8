// Common given names, which tell "Anna Berg, Peter Holm" from "García Holm, Ana María".
#pragma once

#include "base/slice.h"

// Whether the word is a common given name, and seldom the first half of a double family name.
bool is_common_given_name(Slice word);
