#include "base/classes.h"

#define IN_RANGE(c, first, last) ((c) >= (first) && (c) <= (last))
#define IS_BLANK(c) ((c) == ' ' || (c) == '\t' || (c) == '\n' || (c) == '\r')
#define CLASS(c)                                                                                   \
    (((c) >= 0x80) * HAS_NON_ASCII | (((c) < 0x20 && !IS_BLANK(c)) || (c) == 0x7F) * HAS_CONTROL | \
     IS_BLANK(c) * HAS_SPACE | IN_RANGE(c, '0', '9') * HAS_DIGIT | ((c) == '-') * HAS_HYPHEN |     \
     ((c) == '/') * HAS_SLASH | ((c) == ',') * HAS_COMMA | ((c) == ';') * HAS_SEMICOLON |          \
     ((c) == '?') * HAS_QUESTION | ((c) == '&') * HAS_AMPERSAND | ((c) == '<') * HAS_LESS_THAN |   \
     ((c) == '\\') * HAS_BACKSLASH | ((c) == '{' || (c) == '}') * HAS_BRACE |                      \
     (IN_RANGE(c, '#', '%') || (c) == '_' || (c) == '^') * HAS_TEX_SPECIAL |                       \
     IN_RANGE(c, 'A', 'Z') * HAS_UPPER | IN_RANGE(c, 'a', 'z') * HAS_LOWER)
#define CLASS_4(c) CLASS(c), CLASS((c) + 1), CLASS((c) + 2), CLASS((c) + 3)
#define CLASS_16(c) CLASS_4(c), CLASS_4((c) + 4), CLASS_4((c) + 8), CLASS_4((c) + 12)
#define CLASS_64(c) CLASS_16(c), CLASS_16((c) + 16), CLASS_16((c) + 32), CLASS_16((c) + 48)

static const ByteClasses CLASS_OF[256] = {CLASS_64(0), CLASS_64(64), CLASS_64(128), CLASS_64(192)};

ByteClasses classify_bytes(Slice text) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    unsigned classes = 0;
    size_t i = 0;
    for (; i + 4 <= text.size; i += 4) {
        classes |= (unsigned)CLASS_OF[bytes[i]] | CLASS_OF[bytes[i + 1]] | CLASS_OF[bytes[i + 2]] |
                   CLASS_OF[bytes[i + 3]];
    }
    for (; i < text.size; i++) {
        classes |= CLASS_OF[bytes[i]];
    }
    return (ByteClasses)classes;
}
