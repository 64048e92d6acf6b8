// A container's name, cut into the phrases that may each stand for it: "Machine Learning",
// "Proceedings of the Ninth Conference" and "ICML" in a name that goes on to give a place and date.
#pragma once

#include "works/words.h"

enum { MOST_PHRASES = 8, MOST_PHRASE_WORDS = 32 };

typedef enum {
    WORD_FILLER,   // "of", "Proceedings", "IEEE": left out at will
    WORD_OPTIONAL, // "International", "Journal": often left out, but may tell two names apart
    WORD_ACRONYM,
    WORD_TELLING,
} WordWeight;

typedef struct {
    Slice words[MOST_PHRASE_WORDS]; // folded, and without numbers
    uint8_t weights[MOST_PHRASE_WORDS];
    size_t count;
    size_t weighty; // how many are more than fillers
    bool is_name;   // rather than, perhaps, a place or a remark
} Phrase;

typedef struct {
    Phrase whole;
    Words words; // those of `whole`
    Phrase phrases[MOST_PHRASES];
    size_t count;
} ContainerName;

bool phrase_names_a_meeting(const Phrase *phrase);

// The pool owns the result.
const ContainerName *container_name_read(Slice text, bool is_tex, WordPool *pool);
