// Compares titles. Returned slices are parts of the text given.
#pragma once

#include "works/agreement.h"
#include "works/words.h"
#include "works/work.h"

// Without what databases add: "RETRACTED:" or "Chapter 18" before it, "[Review] [16 refs]" after
// it, and the brackets around a translation.
Slice title_without_notes(Slice title);

// What precedes the subtitle, or all of it.
Slice title_main_part(Slice title);

typedef struct {
    Agreement agreement;   // near: but for a subtitle, spelling or notation; unknown: a translation
    uint8_t similarity;    // the share of words in common, from 0 to 100
    uint8_t changes;       // how many words would have to be added, dropped or replaced
    uint8_t words;         // in the shorter
    bool is_contained;     // one is a stretch of the other
    bool shares_main_part; // of several words, but not its subtitle
    bool is_misspelt;      // they differ only by slips of a letter or two
    bool differs_in_number; // as parts I and II do
    bool is_response;       // only one is headed as a correction, comment or reply
} TitleMatch;

TitleMatch titles_compare(const Work *a, const Work *b, WordPool *pool);
