// Parses a message's JSON, keeping the damaged text that an editor's buffer may hold. To refuse it
// would lose an edit, and put every later one in the wrong place.
#pragma once

#include "base/slice.h"

#include <jansson.h>

// In strings, bytes that are not UTF-8 stay as they are, and half a surrogate pair becomes U+FFFD.
// The caller owns the value. On a fault, returns NULL and fills in `error`.
json_t *decode_json(Slice body, json_error_t *error);
