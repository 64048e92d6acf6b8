// ISBNs, ISSNs and ISMNs: finding them among labels, qualifiers and each other, and their check
// digits. Returned slices are parts of the text given.
#pragma once

#include "base/slice.h"

enum { ISSN_SIZE = 8, ISBN10_SIZE = 10, ISBN13_SIZE = 13 };

// Fewer digits than this are a group within a number, or a price, a year or a volume beside one.
enum { SHORTEST_NUMBER = 7 };

typedef struct {
    Slice text;
    char digits[ISBN13_SIZE + 1]; // the first of them, with a final x as X; ended by NUL
    size_t size;                  // how many there are in all
    size_t hyphens;               // how many places are parted by one, or by a dash
    char stray;                   // the first letter that stands for a digit, or NUL
    bool has_odd_gap;             // a longer dash, two hyphens, or a hyphen beside a space
} Number;

// Moves the next number out of a list, passing over words, labels and anything in brackets.
// Spaces may part the numbers, or the groups of one. Returns false when none is left.
bool number_take(Slice *list, Number *number);

// The check digit that the other digits give, or NUL for a size that no standard has.
char number_check_digit(const Number *number);

typedef enum {
    NUMBER_NONE,
    NUMBER_ISSN,
    NUMBER_ISBN,
    NUMBER_ISMN,
} NumberKind;

// What it is by its size, characters and prefix, whatever its check digit.
NumberKind number_kind(const Number *number);

static inline bool number_is_valid(const Number *number) {
    return number_kind(number) != NUMBER_NONE &&
           number_check_digit(number) == number->digits[number->size - 1];
}

// Whether it has ten digits and begins with 978 or 979, as few but a cut ISBN-13 do.
bool number_starts_as_long_isbn(const Number *number);

// Whether it would be valid with zeros in front, as a spreadsheet drops them.
bool number_lost_zeros(const Number *number, size_t size);

// Whether all of `text` is a valid ISSN in its usual form.
bool issn_is_plain(Slice text);

enum { HYPHENATED_ROOM = sizeof "978-0-306-40615-7" };

// Writes an ISSN or ISBN with its hyphens. Returns false for an ISBN in an unknown range.
bool number_hyphenate(const Number *number, char out[static HYPHENATED_ROOM]);

// One for each registration group, such as "978-0 00-19 200-227": its prefix, then the ranges of
// its publishers. Ended by NULL.
extern const char *const ISBN_GROUPS[];
