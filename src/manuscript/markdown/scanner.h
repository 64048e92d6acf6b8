// What the parts of the scanner for Pandoc's Markdown share. Quarto and R Markdown build on it.
#pragma once

#include "manuscript/mentions.h"

typedef struct {
    Scan *scan;
    Slice text;
    Slice rest;
    Certainty certainty;
    const char *paragraph_end; // once it has been sought; it may lie behind
    const char *word_end;      // an @ here goes on from a word, as in an e-mail address
    size_t open_brackets;
} Markdown;

static inline Markdown markdown_new(Scan *scan, Slice text, Certainty certainty) {
    return (Markdown){.scan = scan, .text = text, .rest = text, .certainty = certainty};
}

static inline bool is_blank_byte(char c) {
    return c == ' ' || c == '\t';
}

// Reads to the end of a line, or of a later one if code, mathematics or a comment goes on there.
void markdown_read_line(Markdown *markdown);

// Reads text that has no blocks, such as a title.
void markdown_read_inline(Scan *scan, Slice text, Certainty certainty);

// Moves a key out of `text`, which follows an @. It is empty if there is none.
Slice markdown_take_key(Slice *text);

// Reads a block of code that knitr or Jupyter runs: its options may cite, or include a file.
void markdown_read_chunk(Markdown *markdown, Slice header, Slice code);
