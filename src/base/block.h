// Sixteen bytes that the processor works on at once, with C's own operators. This is all that
// differs between SSE2, NEON and WebAssembly's SIMD. With none of them, HAS_BLOCKS is not defined.
#pragma once

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#define HAS_BLOCKS
#elif defined(__AARCH64EL__)
#include <arm_neon.h>
#define HAS_BLOCKS
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define HAS_BLOCKS
#endif

enum { BLOCK_SIZE = 16, HALF_BLOCK = 8, BLOCK_ALL_BITS = 0xFFFF };

#ifdef HAS_BLOCKS
typedef uint8_t Block __attribute__((vector_size(BLOCK_SIZE)));
typedef int8_t SignedBlock __attribute__((vector_size(BLOCK_SIZE)));

static ALWAYS_INLINE Block block_load(const void *at) {
    Block block;
    memcpy(&block, at, sizeof block);
    return block;
}

typedef uint64_t BlockHalves __attribute__((vector_size(BLOCK_SIZE)));

static ALWAYS_INLINE Block block_load_halves(const void *first, const void *second) {
    uint64_t halves[2];
    memcpy(&halves[0], first, HALF_BLOCK);
    memcpy(&halves[1], second, HALF_BLOCK);
    return (Block)(BlockHalves){halves[0], halves[1]};
}

// These comparisons give 0xFF for each byte that passes, and 0 for the others.
static ALWAYS_INLINE Block block_equal(Block block, char byte) {
    return (Block)(block == (uint8_t)byte);
}

// `first` and `last` are ASCII. The range is moved to the bottom of the signed bytes, since SSE2
// compares only those.
static ALWAYS_INLINE Block block_within(Block block, char first, char last) {
    SignedBlock moved = (SignedBlock)(block + (uint8_t)(0x80 - first));
    return (Block)(moved < (int8_t)(INT8_MIN + last - first + 1));
}

// The high bit of each byte, with that of the first as the lowest.
static ALWAYS_INLINE unsigned block_bits(Block block) {
#if defined(__SSE2__)
    return (unsigned)_mm_movemask_epi8((__m128i)block);
#elif defined(__AARCH64EL__)
    const Block weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    uint8x16_t sums = (uint8x16_t)((Block)((SignedBlock)block < 0) & weights);
    sums = vpaddq_u8(sums, sums);
    sums = vpaddq_u8(sums, sums);
    return vgetq_lane_u16(vreinterpretq_u16_u8(vpaddq_u8(sums, sums)), 0);
#else
    return wasm_i8x16_bitmask((v128_t)block);
#endif
}

static ALWAYS_INLINE size_t block_sum(Block block) {
#if defined(__SSE2__)
    __m128i sums = _mm_sad_epu8((__m128i)block, _mm_setzero_si128());
    return (size_t)_mm_cvtsi128_si32(sums) + (size_t)_mm_extract_epi16(sums, 4);
#elif defined(__AARCH64EL__)
    return vaddlvq_u8((uint8x16_t)block);
#else
    typedef uint32_t Sums __attribute__((vector_size(BLOCK_SIZE)));
    Sums sums =
        (Sums)wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16((v128_t)block));
    return sums[0] + sums[1] + sums[2] + sums[3];
#endif
}

// The first eight bytes or the last, as a number whose lowest byte is the first of them.
static ALWAYS_INLINE uint64_t block_half(Block block, int half) {
    return ((BlockHalves)block)[half];
}
#endif
