#include "works/british.h"

typedef struct {
    char from[8];
    char to[8];
} Spelling;

// By their first letters, since every title of a plain run comes this way.
static const Spelling SPELLINGS[256][2] = {
    ['a'] = {{"ae", "e"}},
    ['b'] = {{"bre", "ber"}},
    ['f'] = {{"fenc", "fens"}},
    ['g'] = {{"gue", "g"}, {"gein", "gin"}},
    ['i'] = {{"iz", "is"}, {"ium", "um"}},
    ['l'] = {{"ll", "l"}, {"lph", "lf"}},
    ['m'] = {{"mme", "m"}},
    ['o'] = {{"oe", "e"}, {"our", "or"}},
    ['t'] = {{"tre", "ter"}},
    ['y'] = {{"yz", "ys"}},
};

// The size of the spelling if it stands at `at`, where its first two letters do; or else 0.
static size_t size_at(const Spelling *spelling, const char *letters, size_t at, size_t size) {
    size_t matched = 2;
    while (spelling->from[matched] && at + matched < size &&
           letters[at + matched] == spelling->from[matched]) {
        matched++;
    }
    return spelling->from[matched] ? 0 : matched;
}

size_t unify_spelling(char *letters, size_t size) {
    size_t kept = 0;
    size_t at = 0;
    while (at + 1 < size) {
        const Spelling *row = SPELLINGS[(unsigned char)letters[at]];
        char next = letters[at + 1];
        if (__builtin_expect(next != row[0].from[1] && next != row[1].from[1], 1)) {
            letters[kept++] = letters[at++];
            continue;
        }
        const Spelling *spelling = &row[next != row[0].from[1]];
        size_t matched = size_at(spelling, letters, at, size);
        if (matched == 0) {
            letters[kept++] = letters[at++];
            continue;
        }
        for (const char *letter = spelling->to; *letter; letter++) {
            letters[kept++] = *letter;
        }
        at += matched;
    }
    if (at < size) {
        letters[kept++] = letters[at];
    }
    return kept;
}
