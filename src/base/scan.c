#include "base/scan.h"

#include "base/ascii.h"

enum { CASE_BIT = 0x20 };

#ifdef __SSE2__
// The scans that pass over whole files take four blocks at a time.
enum { STRIDE = 4 * SCAN_WIDTH };

static __m128i block_at(const char *at, size_t index) {
    return scan_load(at + index * SCAN_WIDTH);
}

// The bytes from `at` to `end`, which are at most a block, after zeros. A block must precede `end`.
static __m128i last_block(const char *at, const char *end) {
    __m128i from_end = _mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
    __m128i is_new = _mm_cmplt_epi8(from_end, _mm_set1_epi8((char)(end - at)));
    return _mm_and_si128(scan_load(end - SCAN_WIDTH), is_new);
}

static size_t sum_of_lanes(__m128i lanes) {
    __m128i sums = _mm_sad_epu8(lanes, _mm_setzero_si128());
    return (size_t)_mm_cvtsi128_si32(sums) + (size_t)_mm_extract_epi16(sums, 4);
}
#endif

const char *portable_scan_to_pair(const char *at, const char *end, char byte) {
    for (; end - at >= 2; at++) {
        if (at[0] == byte && at[1] == byte) {
            return at;
        }
    }
    return end;
}

const char *scan_to_pair(const char *at, const char *end, char byte) {
#ifdef __SSE2__
    for (; end - at > SCAN_WIDTH; at = scan_next(at, end, SCAN_WIDTH + 1)) {
        __m128i first = scan_equal(scan_load(at), byte);
        int hits = _mm_movemask_epi8(_mm_and_si128(first, scan_equal(scan_load(at + 1), byte)));
        if (hits) {
            return at + __builtin_ctz((unsigned)hits);
        }
    }
#endif
    return portable_scan_to_pair(at, end, byte);
}

bool portable_scan_is_name(const char *at, const char *end) {
    while (at < end && ((*at >= '-' && *at <= '9') || is_letter(*at) || *at == '_')) {
        at++;
    }
    return at == end;
}

#ifdef __SSE2__
static __m128i in_range(__m128i block, char first, char last) {
    return _mm_and_si128(_mm_cmpgt_epi8(block, _mm_set1_epi8((char)(first - 1))),
                         _mm_cmplt_epi8(block, _mm_set1_epi8((char)(last + 1))));
}

static __m128i letters_in(__m128i block) {
    return in_range(_mm_or_si128(block, _mm_set1_epi8(CASE_BIT)), 'a', 'z');
}

static bool is_name_block(__m128i block) {
    __m128i others = _mm_or_si128(in_range(block, '-', '9'), scan_equal(block, '_'));
    return _mm_movemask_epi8(_mm_or_si128(letters_in(block), others)) == 0xFFFF;
}
#endif

bool scan_is_name(const char *at, const char *end) {
#ifdef __SSE2__
    if (end - at >= SCAN_WIDTH) {
        bool is_name = is_name_block(scan_load(end - SCAN_WIDTH));
        for (; end - at > SCAN_WIDTH; at += SCAN_WIDTH) {
            is_name &= is_name_block(scan_load(at));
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

#ifdef __SSE2__
static __m128i lower_letters_of(__m128i block) {
    return _mm_and_si128(_mm_or_si128(block, _mm_set1_epi8(CASE_BIT)), letters_in(block));
}
#endif

uint8_t scan_letter_parity(const char *at, const char *end) {
#ifdef __SSE2__
    if (end - at >= SCAN_WIDTH) {
        __m128i lanes = _mm_setzero_si128();
        for (; end - at > SCAN_WIDTH; at += SCAN_WIDTH) {
            lanes = _mm_xor_si128(lanes, lower_letters_of(scan_load(at)));
        }
        lanes = _mm_xor_si128(lanes, lower_letters_of(last_block(at, end)));
        lanes = _mm_xor_si128(lanes, _mm_srli_si128(lanes, 8));
        lanes = _mm_xor_si128(lanes, _mm_srli_si128(lanes, 4));
        lanes = _mm_xor_si128(lanes, _mm_srli_si128(lanes, 2));
        return (uint8_t)_mm_cvtsi128_si32(_mm_xor_si128(lanes, _mm_srli_si128(lanes, 1)));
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
#ifdef __SSE2__
    for (; end - at >= STRIDE; at += STRIDE) {
        __m128i front = _mm_or_si128(block_at(at, 0), block_at(at, 1));
        if (_mm_movemask_epi8(
                _mm_or_si128(front, _mm_or_si128(block_at(at, 2), block_at(at, 3))))) {
            break;
        }
    }
    for (; end - at >= SCAN_WIDTH; at = scan_next(at, end, SCAN_WIDTH)) {
        int hits = _mm_movemask_epi8(scan_load(at));
        if (hits) {
            return at + __builtin_ctz((unsigned)hits);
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
#ifdef __SSE2__
    if (end - at >= SCAN_WIDTH && byte != '\0') {
        size_t count = 0;
        while (end - at > STRIDE) {
            // Each lane counts in one byte, so the lanes are summed before they can overflow.
            const char *stop = at + smaller((size_t)(end - at - 1) / STRIDE, 63) * STRIDE;
            __m128i lanes = _mm_setzero_si128();
            for (; at < stop; at += STRIDE) {
                for (size_t i = 0; i < STRIDE / SCAN_WIDTH; i++) {
                    lanes = _mm_sub_epi8(lanes, scan_equal(block_at(at, i), byte));
                }
            }
            count += sum_of_lanes(lanes);
        }
        __m128i lanes = _mm_setzero_si128();
        for (; end - at > SCAN_WIDTH; at += SCAN_WIDTH) {
            lanes = _mm_sub_epi8(lanes, scan_equal(scan_load(at), byte));
        }
        return count + sum_of_lanes(_mm_sub_epi8(lanes, scan_equal(last_block(at, end), byte)));
    }
#endif
    return portable_scan_count(at, end, byte);
}
