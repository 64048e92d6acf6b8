#include "base/classes.h"

#include "base/block.h"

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

WITH_SHUFFLES static inline Block shuffle(Block table, Block indices) {
    return (Block)_mm_shuffle_epi8((__m128i)table, (__m128i)indices);
}

// __builtin_cpu_supports() needs a runtime library that not every compiler has.
static bool has_shuffles(void) {
    static _Atomic unsigned features;
    unsigned known = features;
    if (known == 0) {
        unsigned registers[4];
        __cpuid(1, registers[0], registers[1], registers[2], registers[3]);
        features = known = registers[2];
    }
    return known & bit_SSSE3;
}
#elif defined(HAS_BLOCKS)
#define WITH_SHUFFLES

static inline Block shuffle(Block table, Block indices) {
#ifdef __wasm_simd128__
    return (Block)wasm_i8x16_swizzle((v128_t)table, (v128_t)indices);
#else
    return (Block)vqtbl1q_u8((uint8x16_t)table, (uint8x16_t)indices);
#endif
}

static bool has_shuffles(void) {
    return true;
}
#endif

#ifdef HAS_BLOCKS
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
    Block low;
    Block high;
} Found;

typedef uint32_t Words __attribute__((vector_size(BLOCK_SIZE)));

WITH_SHUFFLES static inline Block look_up(const Chart *chart, Block rows, Block columns) {
    return shuffle(block_load(chart->rows), rows) & shuffle(block_load(chart->columns), columns);
}

WITH_SHUFFLES static inline Found add_block(Found found, Block block) {
    Block columns = block & 0x0F;
    Block rows = (Block)((Words)block >> 4) & 0x0F;
    Block deletes = block_equal(block, 0x7F) & (uint8_t)HAS_CONTROL;
    Block low = look_up(&LOW, rows, columns) | look_up(&LOW_AGAIN, rows, columns) | deletes;
    return (Found){found.low | low, found.high | look_up(&HIGH, rows, columns)};
}

// Sixteen bytes that hold all of a text of four to sixteen, some of them more than once.
static inline Block fill_block(Slice text) {
    size_t step = text.size >= 8 ? 4 : 0;
    uint32_t words[4];
    memcpy(&words[0], text.data, 4);
    memcpy(&words[1], text.data + step, 4);
    memcpy(&words[2], text.data + text.size - 4 - step, 4);
    memcpy(&words[3], text.data + text.size - 4, 4);
    return (Block)(Words){words[0], words[1], words[2], words[3]};
}

// Puts each low byte beside its high byte, and takes the union of those pairs.
static inline ByteClasses gather(Found found) {
    typedef uint16_t Pairs __attribute__((vector_size(BLOCK_SIZE)));
    Pairs low = (Pairs)found.low;
    Pairs high = (Pairs)found.high;
    Block pairs = (Block)(((low | low << 8) >> 8) | ((high | high >> 8) << 8));
    uint64_t all = block_half(pairs, 0) | block_half(pairs, 1);
    all |= all >> 32;
    return (ByteClasses)(all | all >> 16);
}

WITH_SHUFFLES static ByteClasses classify_by_shuffles(Slice text) {
    Found found = {{0}, {0}};
    if (text.size <= BLOCK_SIZE) {
        found = add_block(found, fill_block(text));
    } else {
        const char *last = text.data + text.size - BLOCK_SIZE;
        for (const char *at = text.data; at < last; at += BLOCK_SIZE) {
            found = add_block(found, block_load(at));
        }
        found = add_block(found, block_load(last));
    }
    return gather(found);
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
#ifdef HAS_BLOCKS
    if (has_shuffles()) {
        return classify_by_shuffles(text);
    }
#endif
    return portable_classify_bytes(text);
}
