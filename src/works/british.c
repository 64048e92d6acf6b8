#include "works/british.h"

#include "base/block.h"

typedef struct {
    char from[8];
    char to[8];
} Spelling;

static const Spelling SPELLINGS[] = {
    {"ae", "e"},  {"bre", "ber"}, {"fenc", "fens"}, {"gue", "g"},  {"gein", "gin"},
    {"iz", "is"}, {"ium", "um"},  {"ll", "l"},      {"lph", "lf"}, {"mme", "m"},
    {"oe", "e"},  {"our", "or"},  {"tre", "ter"},   {"yz", "ys"},
};

// A bit for each of sixteen places at which a spelling may start. It looks two bytes further.
static unsigned candidates_at(const char *at) {
#ifdef HAS_BLOCKS
    Block hits = {0};
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT(SPELLINGS); i++) {
        const char *from = SPELLINGS[i].from;
        Block pairs =
            block_equal(block_load(at), from[0]) & block_equal(block_load(at + 1), from[1]);
        hits |= from[2] ? pairs & block_equal(block_load(at + 2), from[2]) : pairs;
    }
    return block_bits(hits);
#else
    (void)at;
    return BLOCK_ALL_BITS;
#endif
}

static const Spelling *spelling_at(const char *at) {
    for (const Spelling *each = SPELLINGS; each < SPELLINGS + COUNT(SPELLINGS); each++) {
        if (at[0] == each->from[0] && at[1] == each->from[1] &&
            memcmp(at, each->from, strlen(each->from)) == 0) {
            return each;
        }
    }
    return NULL;
}

void unify_spelling(Buffer *letters) {
    enum { PADDING = 2 * BLOCK_SIZE };
    const char *end = memset(buffer_reserve(letters, PADDING), 0, PADDING);
    const char *unmoved = letters->data;
    char *to = letters->data;
    for (const char *block = letters->data; block < end; block += BLOCK_SIZE) {
        for (unsigned hits = candidates_at(block); hits; hits &= hits - 1) {
            const char *at = block + __builtin_ctz(hits);
            const Spelling *spelling = at >= unmoved ? spelling_at(at) : NULL;
            if (spelling) {
                to = (char *)memmove(to, unmoved, (size_t)(at - unmoved)) + (at - unmoved);
                unmoved = at + strlen(spelling->from);
                for (const char *letter = spelling->to; *letter; letter++) {
                    *to++ = *letter;
                }
            }
        }
    }
    memmove(to, unmoved, (size_t)(end - unmoved));
    letters->size -= (size_t)(unmoved - to);
}
