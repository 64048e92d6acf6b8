#include "base/classes.h"

#include "base/scan.h"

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

ByteClasses portable_classify_bytes(Slice text) {
    unsigned classes = 0;
    for (size_t i = 0; i < text.size; i++) {
        classes |= CLASS_OF[(unsigned char)text.data[i]];
    }
    return (ByteClasses)classes;
}

#ifdef __SSE2__
#include <cpuid.h>
#include <tmmintrin.h>

#define WITH_SHUFFLES __attribute__((target("ssse3")))

// A shuffle looks up sixteen half-bytes at once. That suits a class whose bytes form a rectangle in
// the ASCII chart: its bit is set for their rows in one table, and for their columns in another.
typedef struct {
    uint8_t rows[16];
    uint8_t columns[16];
} Chart;

// The low eight classes. Five of them need a second rectangle.
static const Chart LOW = {
    {0x06, 0x00, 0x08, 0x40, 0x10, 0x00, 0x20, 0x80, 1, 1, 1, 1, 1, 1, 1, 1},
    {0x43, 0x73, 0x73, 0x7B, 0x7B, 0x7B, 0x73, 0x73, 0x73, 0x75, 0x35, 0xB3, 0x33, 0xB5, 0x33,
     0x33},
};
static const Chart LOW_AGAIN = {
    {0x00, 0x02, 0x04, 0x00, 0x00, 0x18, 0x00, 0x20},
    {0x36, 0x32, 0x32, 0x32, 0x32, 0x32, 0x32, 0x32, 0x32, 0x32, 0x32, 0x02, 0x02, 0x02, 0x0A,
     0x0A},
};
// The high eight, each a single character.
static const Chart HIGH = {
    {[2] = 0x0F, [3] = 0x70, [5] = 0x80},
    {[0x6] = 0x08, [0xB] = 0x10, [0xC] = 0xC4, [0xD] = 0x01, [0xF] = 0x22},
};

typedef struct {
    __m128i low;
    __m128i high;
} Found;

WITH_SHUFFLES static inline __m128i look_up(const Chart *chart, __m128i rows, __m128i columns) {
    return _mm_and_si128(_mm_shuffle_epi8(scan_load((const char *)chart->rows), rows),
                         _mm_shuffle_epi8(scan_load((const char *)chart->columns), columns));
}

WITH_SHUFFLES static inline Found add_block(Found found, __m128i block) {
    __m128i columns = _mm_and_si128(block, _mm_set1_epi8(0x0F));
    __m128i rows = _mm_and_si128(_mm_srli_epi16(block, 4), _mm_set1_epi8(0x0F));
    __m128i deletes = _mm_and_si128(scan_equal(block, 0x7F), _mm_set1_epi8(HAS_CONTROL));
    __m128i low = _mm_or_si128(look_up(&LOW, rows, columns), look_up(&LOW_AGAIN, rows, columns));
    return (Found){_mm_or_si128(found.low, _mm_or_si128(low, deletes)),
                   _mm_or_si128(found.high, look_up(&HIGH, rows, columns))};
}

// Sixteen bytes that hold all of a text of four to sixteen, some of them more than once.
static inline __m128i fill_block(Slice text) {
    size_t step = text.size >= 8 ? 4 : 0;
    int32_t words[4];
    memcpy(&words[0], text.data, 4);
    memcpy(&words[1], text.data + step, 4);
    memcpy(&words[2], text.data + text.size - 4 - step, 4);
    memcpy(&words[3], text.data + text.size - 4, 4);
    return _mm_setr_epi32(words[0], words[1], words[2], words[3]);
}

WITH_SHUFFLES static ByteClasses classify_by_shuffles(Slice text) {
    Found found = {_mm_setzero_si128(), _mm_setzero_si128()};
    if (text.size <= SCAN_WIDTH) {
        found = add_block(found, fill_block(text));
    } else {
        const char *last = text.data + text.size - SCAN_WIDTH;
        for (const char *at = text.data; at < last; at += SCAN_WIDTH) {
            found = add_block(found, scan_load(at));
        }
        found = add_block(found, scan_load(last));
    }
    __m128i all = _mm_or_si128(_mm_unpacklo_epi8(found.low, found.high),
                               _mm_unpackhi_epi8(found.low, found.high));
    all = _mm_or_si128(all, _mm_srli_si128(all, 8));
    all = _mm_or_si128(all, _mm_srli_si128(all, 4));
    return (ByteClasses)_mm_cvtsi128_si32(_mm_or_si128(all, _mm_srli_si128(all, 2)));
}

// __builtin_cpu_supports() needs a runtime library that not every compiler has.
static bool has_shuffles(void) {
    static _Atomic unsigned features;
    if (features == 0) {
        unsigned registers[4];
        __cpuid(1, registers[0], registers[1], registers[2], registers[3]);
        features = registers[2];
    }
    return features & bit_SSSE3;
}
#endif

ByteClasses classify_bytes(Slice text) {
    if (text.size == 0) {
        return 0;
    }
    if (text.size < 4) {
        const unsigned char *bytes = (const unsigned char *)text.data;
        return CLASS_OF[bytes[0]] | CLASS_OF[bytes[text.size / 2]] | CLASS_OF[bytes[text.size - 1]];
    }
#ifdef __SSE2__
    if (has_shuffles()) {
        return classify_by_shuffles(text);
    }
#endif
    return portable_classify_bytes(text);
}
