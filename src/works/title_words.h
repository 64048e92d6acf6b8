// The words of a title, spelt so that it does not matter who typed them.
#pragma once

#include "works/words.h"

// Folded; with small numbers in digits, and without "and" or a leading article. Each number and
// each Greek letter, by name, is a word, since databases lose the spaces around them.
Words title_words(Slice title, bool is_tex, WordPool *pool);

// The words without anything between them, and with British and American spellings made one.
Slice title_letters(Words words, WordPool *pool);

// Whether the word may be part of a formula: "14", "k", "alpha", "sqrt".
bool title_word_is_symbol(Slice word);

// Whether the two are in different scripts, or plainly one in English and the other not.
bool titles_differ_in_language(Words a, Words b);
