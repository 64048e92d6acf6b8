#include "base/scan.h"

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
    for (; end - at > SCAN_WIDTH; at += SCAN_WIDTH) {
        __m128i first = scan_equal(scan_load(at), byte);
        int hits = _mm_movemask_epi8(_mm_and_si128(first, scan_equal(scan_load(at + 1), byte)));
        if (hits) {
            return at + __builtin_ctz((unsigned)hits);
        }
    }
#endif
    return portable_scan_to_pair(at, end, byte);
}

const char *portable_scan_to_non_ascii(const char *at, const char *end) {
    while (at < end && (unsigned char)*at < 0x80) {
        at++;
    }
    return at;
}

const char *scan_to_non_ascii(const char *at, const char *end) {
#ifdef __SSE2__
    for (; end - at >= SCAN_WIDTH; at += SCAN_WIDTH) {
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
    size_t count = 0;
#ifdef __SSE2__
    while (end - at >= SCAN_WIDTH) {
        // Each lane counts in one byte, so the lanes are summed before they can overflow.
        __m128i lanes = _mm_setzero_si128();
        for (int round = 0; round < 255 && end - at >= SCAN_WIDTH; round++, at += SCAN_WIDTH) {
            lanes = _mm_sub_epi8(lanes, scan_equal(scan_load(at), byte));
        }
        __m128i sums = _mm_sad_epu8(lanes, _mm_setzero_si128());
        count += (size_t)_mm_cvtsi128_si32(sums) + (size_t)_mm_extract_epi16(sums, 4);
    }
#endif
    return count + portable_scan_count(at, end, byte);
}
