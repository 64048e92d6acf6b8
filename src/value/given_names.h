// Common given names, which tell "Anna Berg, Peter Holm" from "García Holm, Ana María".
#pragma once

#include "base/slice.h"

// Whether the word, with or without its accents, is far more often a given name than a family name.
bool is_common_given_name(Slice word);

// In lower case and in order, with a space after each but the last.
extern const char GIVEN_NAMES[];
extern const size_t GIVEN_NAMES_SIZE;
