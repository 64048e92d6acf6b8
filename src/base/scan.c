#include "base/scan.h"

#ifdef HAS_BLOCKS
// The scans that pass over whole files take four blocks at a time.
enum { STRIDE = 4 * BLOCK_SIZE };

static Block block_at(const char *at, size_t index) {
    return block_load(at + index * BLOCK_SIZE);
}

// The bytes from `at` to `end`, which are at most a block, after zeros. A block must precede `end`.
static Block last_block(const char *at, const char *end) {
    const SignedBlock from_end = {15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0};
    return block_load(end - BLOCK_SIZE) & (Block)(from_end < (int8_t)(end - at));
}
#endif

const char *portable_scan_to_two(const char *at, const char *end, char a, char b) {
    for (; end - at >= 2; at++) {
        if (at[0] == a && at[1] == b) {
            return at;
        }
    }
    return end;
}

const char *scan_to_two(const char *at, const char *end, char a, char b) {
#ifdef HAS_BLOCKS
    for (; end - at > BLOCK_SIZE; at = scan_next(at, end, BLOCK_SIZE + 1)) {
        unsigned hits =
            block_bits(block_equal(block_load(at), a) & block_equal(block_load(at + 1), b));
        if (hits) {
            return at + __builtin_ctz(hits);
        }
    }
#endif
    return portable_scan_to_two(at, end, a, b);
}

bool portable_scan_is_name(const char *at, const char *end) {
    while (at < end && ((*at >= '-' && *at <= '9') || is_letter(*at) || *at == '_')) {
        at++;
    }
    return at == end;
}

#ifdef HAS_BLOCKS
static bool is_name_block(Block block) {
    Block others = block_within(block, '-', '9') | block_equal(block, '_');
    return block_bits(scan_letters(block) | others) == BLOCK_ALL_BITS;
}
#endif

bool scan_is_name(const char *at, const char *end) {
#ifdef HAS_BLOCKS
    if (end - at >= BLOCK_SIZE) {
        bool is_name = is_name_block(block_load(end - BLOCK_SIZE));
        for (; end - at > BLOCK_SIZE; at += BLOCK_SIZE) {
            is_name &= is_name_block(block_load(at));
        }
        return is_name;
    }
#endif
    return portable_scan_is_name(at, end);
}

uint8_t portable_scan_letter_parity(const char *at, const char *end) {
    uint8_t parity = 0;
    for (; at < end; at++) {
        parity ^= is_letter(*at) ? (uint8_t)(*at | CASE_BIT) : 0;
    }
    return parity;
}

#ifdef HAS_BLOCKS
static Block lower_letters_of(Block block) {
    return (block | (uint8_t)CASE_BIT) & scan_letters(block);
}
#endif

uint8_t scan_letter_parity(const char *at, const char *end) {
#ifdef HAS_BLOCKS
    if (end - at >= BLOCK_SIZE) {
        Block lanes = {0};
        for (; end - at > BLOCK_SIZE; at += BLOCK_SIZE) {
            lanes ^= lower_letters_of(block_load(at));
        }
        lanes ^= lower_letters_of(last_block(at, end));
        uint64_t parity = block_half(lanes, 0) ^ block_half(lanes, 1);
        parity ^= parity >> 32;
        parity ^= parity >> 16;
        return (uint8_t)(parity ^ parity >> 8);
    }
#endif
    return portable_scan_letter_parity(at, end);
}

const char *portable_scan_to_non_ascii(const char *at, const char *end) {
    while (at < end && (unsigned char)*at < 0x80) {
        at++;
    }
    return at;
}

const char *scan_to_non_ascii(const char *at, const char *end) {
#ifdef HAS_BLOCKS
    for (; end - at >= STRIDE; at += STRIDE) {
        if (block_bits(block_at(at, 0) | block_at(at, 1) | block_at(at, 2) | block_at(at, 3))) {
            break;
        }
    }
    for (; end - at >= BLOCK_SIZE; at = scan_next(at, end, BLOCK_SIZE)) {
        unsigned hits = block_bits(block_load(at));
        if (hits) {
            return at + __builtin_ctz(hits);
        }
    }
#endif
    return portable_scan_to_non_ascii(at, end);
}

size_t portable_scan_count(const char *at, const char *end, char byte) {
    size_t count = 0;
    for (; at < end; at++) {
        count += *at == byte;
    }
    return count;
}

size_t scan_count(const char *at, const char *end, char byte) {
#ifdef HAS_BLOCKS
    if (end - at >= BLOCK_SIZE && byte != '\0') {
        size_t count = 0;
        while (end - at > STRIDE) {
            // Each lane counts in one byte, so the lanes are summed before they can overflow.
            const char *stop = at + smaller((size_t)(end - at - 1) / STRIDE, 63) * STRIDE;
            Block lanes = {0};
            for (; at < stop; at += STRIDE) {
                for (size_t i = 0; i < STRIDE / BLOCK_SIZE; i++) {
                    lanes -= block_equal(block_at(at, i), byte);
                }
            }
            count += block_sum(lanes);
        }
        Block lanes = {0};
        for (; end - at > BLOCK_SIZE; at += BLOCK_SIZE) {
            lanes -= block_equal(block_load(at), byte);
        }
        return count + block_sum(lanes - block_equal(last_block(at, end), byte));
    }
#endif
    return portable_scan_count(at, end, byte);
}
