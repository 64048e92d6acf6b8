#include "base/scan.h"

#include "base/ascii.h"

enum { CASE_BIT = 0x20 };

#ifdef __SSE2__
// The scans that pass over whole files take four blocks at a time.
enum { STRIDE = 4 * SCAN_WIDTH };

static __m128i block_at(const char *at, size_t index) {
    return scan_load(at + index * SCAN_WIDTH);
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

const char *portable_scan_to_word(const char *at, const char *end, char a, char b) {
    while (at < end && ((at[0] | CASE_BIT) != (a | CASE_BIT) ||
                        ((at[1] | CASE_BIT) != (b | CASE_BIT) && is_letter(at[1])))) {
        at++;
    }
    return at;
}

const char *scan_to_word(const char *at, const char *end, const char *limit, char a, char b) {
#ifdef __SSE2__
    for (; at < end && limit - at > SCAN_WIDTH; at += SCAN_WIDTH) {
        __m128i here = _mm_or_si128(scan_load(at), _mm_set1_epi8(CASE_BIT));
        __m128i next = _mm_or_si128(scan_load(at + 1), _mm_set1_epi8(CASE_BIT));
        __m128i no_letter = _mm_or_si128(_mm_cmplt_epi8(next, _mm_set1_epi8('a')),
                                         _mm_cmpgt_epi8(next, _mm_set1_epi8('z')));
        __m128i fits = _mm_or_si128(scan_equal(next, (char)(b | CASE_BIT)), no_letter);
        int hits = _mm_movemask_epi8(_mm_and_si128(scan_equal(here, (char)(a | CASE_BIT)), fits));
        if (hits) {
            at += __builtin_ctz((unsigned)hits);
            return at < end ? at : end;
        }
    }
#else
    (void)limit;
#endif
    return at < end ? portable_scan_to_word(at, end, a, b) : end;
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
    while (end - at >= STRIDE) {
        // Each lane counts in one byte, so the lanes are summed before they can overflow.
        const char *stop = at + smaller((size_t)(end - at) / STRIDE, 63) * STRIDE;
        __m128i lanes = _mm_setzero_si128();
        for (; at < stop; at += STRIDE) {
            for (size_t i = 0; i < STRIDE / SCAN_WIDTH; i++) {
                lanes = _mm_sub_epi8(lanes, scan_equal(block_at(at, i), byte));
            }
        }
        __m128i sums = _mm_sad_epu8(lanes, _mm_setzero_si128());
        count += (size_t)_mm_cvtsi128_si32(sums) + (size_t)_mm_extract_epi16(sums, 4);
    }
#endif
    return count + portable_scan_count(at, end, byte);
}
