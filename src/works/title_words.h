// The words of a title, spelt so that it does not matter who typed them.
#pragma once

#include "works/words.h"

// Folded; with Greek letters by name, small numbers in digits, British and American spellings made
// one, and without "and" or a leading article.
Words title_words(Slice title, bool is_tex, WordPool *pool);

bool title_has_digit(Slice word);

// Whether the word may be part of a formula: "h2o", "k", "alpha", "sqrt".
bool title_word_is_symbol(Slice word);

// Whether the two are in different scripts, or plainly one in English and the other not.
bool titles_differ_in_language(Words a, Words b);
