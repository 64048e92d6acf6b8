// A set of roles, passed by value. A zeroed one is empty.
//
//     #define NAME_ROLES ROLE_GIVEN, ROLE_FAMILY
//     static const Roles WORDS = ROLES_INIT(NAME_ROLES, ROLE_TITLE);
//     if (roles_has(ROLES(NAME_ROLES), role)) …
#pragma once

#include "base/memory.h"
#include "model/vocabulary.h"

typedef struct {
    uint64_t low;  // a bit for each of the first 64 roles
    uint64_t high; // and for each of the rest
} Roles;

_Static_assert(ROLE_COUNT <= 128, "Roles needs another word");

// Each takes from 1 to 32 roles. The _INIT forms are constants, for static tables.
#define ROLES_INIT(...)                                                                            \
    { ROLES_WORD(0, __VA_ARGS__), ROLES_WORD(1, __VA_ARGS__) }
#define ROLES_BUT_INIT(...)                                                                        \
    { ~ROLES_WORD(0, __VA_ARGS__), ~ROLES_WORD(1, __VA_ARGS__) }
#define ROLES(...) ((Roles)ROLES_INIT(__VA_ARGS__))
#define ROLES_BUT(...) ((Roles)ROLES_BUT_INIT(__VA_ARGS__))

// The list is padded to 32 with a number that falls in no word. A 33rd role does not compile.
#define ROLES_PADDING 128, 128, 128, 128, 128, 128, 128, 128
#define ROLES_WORD(word, ...)                                                                      \
    ROLES_PADDED(word, __VA_ARGS__, ROLES_PADDING, ROLES_PADDING, ROLES_PADDING, ROLES_PADDING, 128)
#define ROLES_PADDED(...) ROLES_32(__VA_ARGS__)
#define ROLES_32(word, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, ...)                        \
    (ROLES_8(word, a, b, c, d, e, f, g, h) | ROLES_8(word, i, j, k, l, m, n, o, p) |               \
     ROLES_16(word, __VA_ARGS__))
#define ROLES_16(word, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, excess, ...)                \
    (ROLES_8(word, a, b, c, d, e, f, g, h) | ROLES_8(word, i, j, k, l, m, n, o, p) |               \
     0 * sizeof(char[(excess) == 128 ? 1 : -1]))
#define ROLES_8(word, a, b, c, d, e, f, g, h)                                                      \
    (ROLES_1(word, a) | ROLES_1(word, b) | ROLES_1(word, c) | ROLES_1(word, d) |                   \
     ROLES_1(word, e) | ROLES_1(word, f) | ROLES_1(word, g) | ROLES_1(word, h))
#define ROLES_1(word, role) ((uint64_t)((role) / 64 == (word)) << (role) % 64)

static ALWAYS_INLINE bool role_is_low(Role role) {
    return ROLE_COUNT <= 64 || role < 64;
}

static ALWAYS_INLINE bool roles_has(Roles set, Role role) {
    return ((role_is_low(role) ? set.low : set.high) >> (role % 64)) & 1;
}

static ALWAYS_INLINE void roles_add(Roles *set, Role role) {
    if (role_is_low(role)) {
        set->low |= BIT(role % 64);
    } else {
        set->high |= BIT(role % 64);
    }
}

static ALWAYS_INLINE bool roles_empty(Roles set) {
    return (set.low | set.high) == 0;
}

static ALWAYS_INLINE bool roles_equal(Roles a, Roles b) {
    return a.low == b.low && a.high == b.high;
}

static ALWAYS_INLINE Roles roles_union(Roles a, Roles b) {
    return (Roles){a.low | b.low, a.high | b.high};
}

static ALWAYS_INLINE Roles roles_common(Roles a, Roles b) {
    return (Roles){a.low & b.low, a.high & b.high};
}

// Whether some role is in both.
static ALWAYS_INLINE bool roles_meet(Roles a, Roles b) {
    return !roles_empty(roles_common(a, b));
}
