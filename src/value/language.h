// The ways to name a language: ISO 639 codes, tags such as en-GB, and names.
#pragma once

#include "base/slice.h"

// Whether a code or tag starts with a code of ISO 639, in either case.
bool language_is_code(Slice text);

// Whether a word, folded as by fold_text, is the name of a language or begins one.
bool language_is_name(Slice word);

// Words that spaces separate. A code's word is its first two letters, then the third letter of each
// code that starts so, and a dot if the two are a code themselves.
extern const char LANGUAGE_CODES[];
extern const char LANGUAGE_NAMES[];
