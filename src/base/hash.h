// A fast 64-bit hash, for tables and for keys that stand in for text. It is not cryptographic and
// not stable between releases or machines, so never store it.
#pragma once

#include "base/slice.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    __extension__ typedef unsigned __int128 Wide;
    Wide product = (Wide)(hash ^ word ^ 0x2D358DCCAA6C78A5U) * 0x9E3779B97F4A7C15U;
    return ((uint64_t)product ^ (uint64_t)(product >> 64)) + hash;
}

uint64_t hash_slice(Slice text);

// The same for texts that differ only in the case of ASCII letters.
uint64_t hash_folded(Slice text);
