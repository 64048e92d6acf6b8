// Finding and counting bytes, sixteen at a time where the processor has SSE2.
// Each function has a portable twin, which also handles short text, so nothing reads past
// `end`. The searches return `end` when there is no match.
#pragma once

#include "base/memory.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SCAN_WIDTH = 16 };

#ifdef __SSE2__
#include <emmintrin.h>

static inline __m128i scan_load(const char *at) {
    return _mm_loadu_si128((const __m128i *)(const void *)at);
}

static inline __m128i scan_equal(__m128i block, char byte) {
    return _mm_cmpeq_epi8(block, _mm_set1_epi8(byte));
}

// Where a search that looks at `size` bytes at a time goes on. Its last look overlaps the one
// before, and then it is at `end`.
static inline const char *scan_next(const char *at, const char *end, ptrdiff_t size) {
    return end - at == size ? end : end - at < SCAN_WIDTH + size ? end - size : at + SCAN_WIDTH;
}

static inline __m128i scan_controls(__m128i block) {
    return _mm_cmpeq_epi8(_mm_min_epu8(block, _mm_set1_epi8(0x1F)), block);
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
#ifdef __SSE2__
    for (; end - at >= SCAN_WIDTH; at = scan_next(at, end, SCAN_WIDTH)) {
        __m128i block = scan_load(at);
        __m128i either = _mm_or_si128(scan_equal(block, a), scan_equal(block, b));
        int hits = _mm_movemask_epi8(_mm_or_si128(either, scan_equal(block, c)));
        if (hits) {
            return at + __builtin_ctz((unsigned)hits);
        }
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
#ifdef __SSE2__
    for (; end - at >= SCAN_WIDTH; at += SCAN_WIDTH) {
        __m128i block = scan_load(at);
        __m128i either = _mm_or_si128(scan_equal(block, a), scan_equal(block, b));
        __m128i rest = _mm_or_si128(scan_equal(block, c), scan_controls(block));
        int hits = _mm_movemask_epi8(_mm_or_si128(either, rest));
        if (hits) {
            return at + __builtin_ctz((unsigned)hits);
        }
    }
#endif
    return portable_scan_to_control(at, end, a, b, c);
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
#ifdef __SSE2__
    uint64_t marks = 0;
    for (size_t i = 0; i < MARKS_WIDTH; i += SCAN_WIDTH) {
        __m128i block = scan_load(at + i);
        __m128i either = _mm_or_si128(scan_equal(block, a), scan_equal(block, b));
        marks |= (uint64_t)_mm_movemask_epi8(_mm_or_si128(either, scan_controls(block))) << i;
    }
    return marks;
#else
    return portable_scan_marks(at, a, b);
#endif
}

// The first two `byte`s in a row.
const char *scan_to_pair(const char *at, const char *end, char byte);
const char *portable_scan_to_pair(const char *at, const char *end, char byte);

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
