// What would have to change to make the words of one title those of another.
#pragma once

#include "works/words.h"

// Formulas and signs, which every database writes or loses in its own way, count for nothing.
typedef struct {
    size_t common;
    size_t changes; // words added, dropped or replaced
    size_t misspellings;
    bool differs_in_number;
    bool is_response; // words that only one has are those of a correction, comment or reply
} TitleChanges;

// Takes the words of works/title_words.h.
TitleChanges title_changes(Words a, Words b, WordPool *pool);
