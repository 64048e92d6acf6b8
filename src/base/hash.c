#include "base/hash.h"

#define EVERY_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

static inline uint64_t lower_word(uint64_t word) {
    uint64_t low_bits = word & EVERY_BYTE(0x7F);
    uint64_t from_a = low_bits + EVERY_BYTE(0x80 - 'A');
    uint64_t past_z = low_bits + EVERY_BYTE(0x80 - 'Z' - 1);
    return word | (from_a & ~past_z & ~word & EVERY_BYTE(0x80)) >> 2;
}

static inline uint64_t hash_words(Slice text, bool folded) {
    uint64_t hash = hash_mix(0, text.size);
    size_t at = 0;
    for (; at + 8 <= text.size; at += 8) {
        uint64_t word;
        memcpy(&word, text.data + at, sizeof word);
        hash = hash_mix(hash, folded ? lower_word(word) : word);
    }
    uint64_t tail = 0; // its parts may overlap each other and the last word
    if (text.size >= 8) {
        memcpy(&tail, text.data + text.size - 8, sizeof tail);
    } else if (text.size >= 4) {
        uint32_t ends[2];
        memcpy(&ends[0], text.data, 4);
        memcpy(&ends[1], text.data + text.size - 4, 4);
        tail = (uint64_t)ends[0] << 32 | ends[1];
    } else if (text.size > 0) {
        const unsigned char *bytes = (const unsigned char *)text.data;
        tail =
            (uint64_t)bytes[0] << 16 | (uint64_t)bytes[text.size / 2] << 8 | bytes[text.size - 1];
    }
    return hash_mix(hash, folded ? lower_word(tail) : tail);
}

uint64_t hash_slice(Slice text) {
    return hash_words(text, false);
}

uint64_t hash_folded(Slice text) {
    return hash_words(text, true);
}
