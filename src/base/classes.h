// The kinds of byte in a text, found in one pass so that most checks can be skipped unread.
#pragma once

#include "base/slice.h"

typedef uint16_t ByteClasses;

// The charts in classes.c depend on this order.
enum {
    HAS_NON_ASCII = 1 << 0,
    HAS_CONTROL = 1 << 1,     // below the space, or DEL; tabs and line ends aside
    HAS_SPACE = 1 << 2,       // a space, tab or line end
    HAS_TEX_SPECIAL = 1 << 3, // % # _ ^ $
    HAS_UPPER = 1 << 4,
    HAS_LOWER = 1 << 5,
    HAS_DIGIT = 1 << 6,
    HAS_BRACE = 1 << 7,
    HAS_HYPHEN = 1 << 8,
    HAS_SLASH = 1 << 9,
    HAS_COMMA = 1 << 10,
    HAS_AMPERSAND = 1 << 11,
    HAS_SEMICOLON = 1 << 12,
    HAS_QUESTION = 1 << 13,
    HAS_LESS_THAN = 1 << 14,
    HAS_BACKSLASH = 1 << 15,
};

ByteClasses classify_bytes(Slice text);
ByteClasses portable_classify_bytes(Slice text);
