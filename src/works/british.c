#include "works/british.h"

#include "base/slice.h"

static const struct {
    Slice from;
    Slice to;
} SPELLINGS[] = {
    {SLICE_INIT("ae"), SLICE_INIT("e")},       {SLICE_INIT("oe"), SLICE_INIT("e")},
    {SLICE_INIT("our"), SLICE_INIT("or")},     {SLICE_INIT("iz"), SLICE_INIT("is")},
    {SLICE_INIT("yz"), SLICE_INIT("ys")},      {SLICE_INIT("ll"), SLICE_INIT("l")},
    {SLICE_INIT("tre"), SLICE_INIT("ter")},    {SLICE_INIT("bre"), SLICE_INIT("ber")},
    {SLICE_INIT("lph"), SLICE_INIT("lf")},     {SLICE_INIT("mme"), SLICE_INIT("m")},
    {SLICE_INIT("gue"), SLICE_INIT("g")},      {SLICE_INIT("fenc"), SLICE_INIT("fens")},
    {SLICE_INIT("miniu"), SLICE_INIT("minu")}, {SLICE_INIT("gein"), SLICE_INIT("gin")},
};

#define LETTER(c) (1U << ((c)&31))

// The first two letters of each spelling, since every title of a plain run comes this way.
static const uint32_t SECOND_LETTERS[256] = {
    ['a'] = LETTER('e'), ['o'] = LETTER('e') | LETTER('u'), ['i'] = LETTER('z'),
    ['y'] = LETTER('z'), ['l'] = LETTER('l') | LETTER('p'), ['t'] = LETTER('r'),
    ['b'] = LETTER('r'), ['g'] = LETTER('u') | LETTER('e'), ['m'] = LETTER('m') | LETTER('i'),
    ['f'] = LETTER('e'),
};

// Moves one spelling, or else one letter, from `at` to `*to`, and returns how much it has read.
static size_t take_spelling(const char *at, const char *end, char **to) {
    for (size_t i = 0; i < COUNT(SPELLINGS); i++) {
        Slice from = SPELLINGS[i].from;
        if (*at == from.data[0] &&
            slice_equals_name(slice_head(slice_between(at, end), from.size), from)) {
            memcpy(*to, SPELLINGS[i].to.data, SPELLINGS[i].to.size);
            *to += SPELLINGS[i].to.size;
            return from.size;
        }
    }
    *(*to)++ = *at;
    return 1;
}

size_t unify_spelling(char *letters, size_t size) {
    if (size == 0) {
        return 0;
    }
    char *to = letters;
    const char *at = letters;
    const char *last = letters + size - 1;
    while (at < last) {
        if (SECOND_LETTERS[(unsigned char)at[0]] & LETTER(at[1])) {
            at += take_spelling(at, last + 1, &to);
        } else {
            *to++ = *at++;
        }
    }
    if (at == last) {
        *to++ = *at;
    }
    return (size_t)(to - letters);
}
