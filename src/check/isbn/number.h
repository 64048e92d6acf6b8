// Judges one ISBN or ISSN. The two are read alike, so these functions report the issn-* rules too.
// Each returns whether the number is spoilt.
#pragma once

#include "check/check.h"
#include "value/standard_number.h"

#define NUMBER_RULES                                                                               \
    RULE_ISBN_CHECKSUM, RULE_ISBN_FORMAT, RULE_ISBN_HYPHENATION, RULE_ISSN_CHECKSUM,               \
        RULE_ISSN_FORMAT, RULE_ISSN_HYPHENATION

// Whether it is a number of this kind, then its check digit and its hyphens.
bool check_number(const Context *context, const Field *field, const Number *number,
                  NumberKind kind);

// Only the check digit, of a number that is of some kind.
bool check_check_digit(const Context *context, const Field *field, const Number *number);

// Says why a number is not of the kind that it was meant to be.
bool check_wrong_form(const Context *context, const Field *field, const Number *number,
                      NumberKind kind);

// The same for a value in which there is no number of any likely length.
bool check_short_value(const Context *context, const Field *field, Slice text, NumberKind kind);

static inline const char *number_kind_name(NumberKind kind) {
    return kind == NUMBER_ISSN ? "ISSN" : kind == NUMBER_ISBN ? "ISBN" : "ISMN";
}
