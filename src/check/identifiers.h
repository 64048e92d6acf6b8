// What the checks of identifiers share. Each looks at `text`, a part of the field's value, and
// returns whether it found a fault.
#pragma once

#include "check/checks.h"
#include "value/standard_number.h"

// Judges one DOI, or a list of ISBNs or of ISSNs.
bool check_doi_text(const Context *context, const Field *field, Slice text, bool may_be_link);
bool check_numbers(const Context *context, const Field *field, Slice text, NumberKind kind);

// Reports a wrong check digit in a number that is of some kind.
bool check_check_digit(const Context *context, const Field *field, const Number *number);

// Notes a link to doi.org that is not in today's form. `front` is all that precedes the DOI.
void check_resolver(const Context *context, const Field *field, Slice front);

// Moves the next ISBN or ISSN out of prose: one that is labelled, or unmistakably hyphenated.
bool take_number_from_prose(Slice *text, Number *number);

static inline const char *number_kind_name(NumberKind kind) {
    return kind == NUMBER_ISSN ? "ISSN" : kind == NUMBER_ISBN ? "ISBN" : "ISMN";
}
