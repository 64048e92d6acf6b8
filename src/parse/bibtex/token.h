// The smallest pieces of BibTeX's syntax. These functions only look: each takes a position in a
// text that a NUL follows, and returns another.
#pragma once

#include "base/slice.h"

// The size of the no-break, wide or zero-width space at `at`, or 0.
size_t bib_odd_space_size(const char *at);

// The end of the type, field or macro name at `start`; `start` itself if there is none.
const char *bib_name_end(const char *start);

// The end of the words on one line that would be a field's name, were there no blanks among them.
const char *bib_words_end(const char *at);

static inline const char *bib_after_spaces(const char *at) {
    while (is_space(*at)) {
        at++;
    }
    return at;
}

static inline const char *bib_after_blanks(const char *at) {
    while (*at == ' ' || *at == '\t') {
        at++;
    }
    return at;
}

// Where the value starts if `at` begins "name =", or else NULL.
const char *bib_after_field_name(const char *at);

// The end of the line that `at` is on.
const char *bib_line_end(const char *at, const char *end);

// Whether only blanks stand between `at` and the start of its line.
bool bib_starts_line(Slice text, const char *at);

// The next "@type{" that begins a line or follows a } or a comma, or else the end of the text.
const char *bib_next_head(Slice text, const char *at);

enum { SHORT_STRING = 4096 };

// The closer of the string that opens at `opener`, if that is short and needs no tidying: it is on
// one line, and has no space at either end or beside another. Else NULL.
const char *bib_plain_string_end(const char *opener, const char *end);

// A search for the end of a braced or quoted string, which can be continued.
typedef struct {
    const char *at;
    char closer;  // '}', ')' or '"'
    size_t depth; // of the braces inside the string
    bool wrapped; // it holds a tab or a line end
} StringScan;

typedef enum {
    STRING_CLOSED,     // `at` is the closer
    STRING_OPEN,       // `at` is the limit
    STRING_UNBALANCED, // `at` is a closing brace that nothing opened
    STRING_TOO_DEEP,
} StringEnd;

StringScan bib_string_at(const char *opener);
StringEnd bib_scan_string(StringScan *scan, const char *limit);
