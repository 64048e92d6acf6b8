// Finding and counting bytes, sixteen at a time where the processor can (base/block.h).
// Each function has a portable twin, which also handles short text, so nothing reads past
// `end`. The searches return `end` when there is no match.
#pragma once

#include "base/ascii.h"
#include "base/block.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CASE_BIT = 0x20 };

#ifdef HAS_BLOCKS
// Where a search that looks at `size` bytes at a time goes on. Its last look overlaps the one
// before, and then it is at `end`.
static inline const char *scan_next(const char *at, const char *end, ptrdiff_t size) {
    return end - at == size ? end : end - at < BLOCK_SIZE + size ? end - size : at + BLOCK_SIZE;
}

static ALWAYS_INLINE Block scan_controls(Block block) {
    return (Block)(block < ' ');
}

static ALWAYS_INLINE Block scan_letters(Block block) {
    return block_within(block | (uint8_t)CASE_BIT, 'a', 'z');
}
#endif

static inline const char *portable_scan_to(const char *at, const char *end, char a, char b,
                                           char c) {
    while (at < end && *at != a && *at != b && *at != c) {
        at++;
    }
    return at;
}

// The first `a`, `b` or `c`.
static ALWAYS_INLINE const char *scan_to(const char *at, const char *end, char a, char b, char c) {
#ifdef HAS_BLOCKS
    for (; end - at >= BLOCK_SIZE; at = scan_next(at, end, BLOCK_SIZE)) {
        Block block = block_load(at);
        Block either = block_equal(block, a) | block_equal(block, b);
        unsigned hits = block_bits(either | block_equal(block, c));
        if (hits) {
            return at + __builtin_ctz(hits);
        }
    }
    if (end - at >= HALF_BLOCK) {
        Block block = block_load_halves(at, end - HALF_BLOCK);
        Block either = block_equal(block, a) | block_equal(block, b);
        int first = __builtin_ctz(block_bits(either | block_equal(block, c)) | 1U << BLOCK_SIZE);
        return first < HALF_BLOCK ? at + first : end - (BLOCK_SIZE - first);
    }
#endif
    return portable_scan_to(at, end, a, b, c);
}

static inline const char *portable_scan_to_control(const char *at, const char *end, char a, char b,
                                                   char c) {
    while (at < end && *at != a && *at != b && *at != c && (unsigned char)*at >= 0x20) {
        at++;
    }
    return at;
}

// The first `a`, `b`, `c` or byte below the space, which includes tabs and line ends.
static ALWAYS_INLINE const char *scan_to_control(const char *at, const char *end, char a, char b,
                                                 char c) {
#ifdef HAS_BLOCKS
    for (; end - at >= BLOCK_SIZE; at += BLOCK_SIZE) {
        Block block = block_load(at);
        Block either = block_equal(block, a) | block_equal(block, b);
        Block rest = block_equal(block, c) | scan_controls(block);
        unsigned hits = block_bits(either | rest);
        if (hits) {
            return at + __builtin_ctz(hits);
        }
    }
#endif
    return portable_scan_to_control(at, end, a, b, c);
}

static inline const char *portable_scan_to_gap(const char *at, const char *end, char a, char b,
                                               char c) {
    while (at < end && *at != a && *at != b && *at != c && (unsigned char)*at >= 0x20 &&
           !(*at == ' ' && end - at > 1 && at[1] == ' ')) {
        at++;
    }
    return at;
}

// The same, or a space that another follows.
static ALWAYS_INLINE const char *scan_to_gap(const char *at, const char *end, char a, char b,
                                             char c) {
#ifdef HAS_BLOCKS
    for (; end - at > BLOCK_SIZE; at += BLOCK_SIZE) {
        Block block = block_load(at);
        Block either = block_equal(block, a) | block_equal(block, b) | block_equal(block, c);
        Block pairs = block_equal(block, ' ') & block_equal(block_load(at + 1), ' ');
        unsigned hits = block_bits(either | pairs | scan_controls(block));
        if (hits) {
            return at + __builtin_ctz(hits);
        }
    }
#endif
    return portable_scan_to_gap(at, end, a, b, c);
}

enum { MARKS_WIDTH = 32 };

static inline uint64_t portable_scan_marks(const char *at, char a, char b) {
    uint64_t marks = 0;
    for (size_t i = 0; i < MARKS_WIDTH; i++) {
        marks |= (uint64_t)(at[i] == a || at[i] == b || (unsigned char)at[i] < 0x20) << i;
    }
    return marks;
}

// A bit for each `a`, `b` or byte below the space among the next 32 bytes, which must exist.
static ALWAYS_INLINE uint64_t scan_marks(const char *at, char a, char b) {
#ifdef HAS_BLOCKS
    uint64_t marks = 0;
    for (size_t i = 0; i < MARKS_WIDTH; i += BLOCK_SIZE) {
        Block block = block_load(at + i);
        Block either = block_equal(block, a) | block_equal(block, b);
        marks |= (uint64_t)block_bits(either | scan_controls(block)) << i;
    }
    return marks;
#else
    return portable_scan_marks(at, a, b);
#endif
}

static inline size_t portable_scan_copy_word(const char *at, char *to) {
    size_t size = 0;
    for (; size < BLOCK_SIZE && is_alphanumeric(at[size]); size++) {
        to[size] = to_lower(at[size]);
    }
    return size;
}

// Copies the ASCII letters and digits at `at`, in lower case, and counts them. It stops after a
// block, which must exist in both places, and may overwrite all of that at `to`.
static ALWAYS_INLINE size_t scan_copy_word(const char *at, char *to) {
#ifdef HAS_BLOCKS
    Block block = block_load(at);
    Block lower = block | (uint8_t)CASE_BIT;
    memcpy(to, &lower, sizeof lower);
    return (size_t)__builtin_ctz(~block_bits(scan_letters(block) | block_within(block, '0', '9')));
#else
    return portable_scan_copy_word(at, to);
#endif
}

// The first `a` that a `b` follows.
const char *scan_to_two(const char *at, const char *end, char a, char b);
const char *portable_scan_to_two(const char *at, const char *end, char a, char b);

// The first two `byte`s in a row.
static inline const char *scan_to_pair(const char *at, const char *end, char byte) {
    return scan_to_two(at, end, byte, byte);
}

// The exclusive or of all ASCII letters, in lower case: zero if each occurs an even number of
// times.
uint8_t scan_letter_parity(const char *at, const char *end);
uint8_t portable_scan_letter_parity(const char *at, const char *end);

// Whether all are ASCII letters, digits or any of "-./_".
bool scan_is_name(const char *at, const char *end);
bool portable_scan_is_name(const char *at, const char *end);

// The first byte outside ASCII.
const char *scan_to_non_ascii(const char *at, const char *end);
const char *portable_scan_to_non_ascii(const char *at, const char *end);

// How often `byte` occurs.
size_t scan_count(const char *at, const char *end, char byte);
size_t portable_scan_count(const char *at, const char *end, char byte);
