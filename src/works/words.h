// Text as a list of folded words (value/fold.h), and the memory in which comparisons keep them.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// Only so much of a text is compared, which bounds the time that a comparison takes.
enum { MOST_WORDS = 128, LONGEST_COMPARED = 2048 };

// Owns the words, until it is reset. A zeroed WordPool is empty and ready for use.
typedef struct {
    Arena arena;
    Buffer scratch;
} WordPool;

void word_pool_free(WordPool *pool);

typedef struct {
    Slice *items;
    size_t count;
} Words;

Words words_of(Slice text, bool is_tex, WordPool *pool);

static inline Words words_part(Words words, size_t start, size_t end) {
    return (Words){words.items + start, end - start};
}

// Without anything between them.
Slice words_joined(Words words, WordPool *pool);

// Whether most of their letters are outside the Latin alphabet.
bool words_are_in_other_script(Words words);

// Whether the letters of `brief` are in `word` in that order, from its first: "natl", "phys".
bool word_abbreviates(Slice brief, Slice word);
