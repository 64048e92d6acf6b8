// Whether a DOI is well formed and written bare.
#pragma once

#include "check/check.h"

#define DOI_FORM_RULES                                                                             \
    RULE_DOI_SYNTAX, RULE_DOI_NOT_BARE, RULE_DOI_SUSPECT, RULE_DOI_ESCAPED, RULE_DOI_LEGACY_URL

// Judges `text`, a part of the field's value, and returns whether it is spoilt.
bool check_doi_text(const Context *context, const Field *field, Slice text, bool may_be_link);

// Notes a link to doi.org that is not in today's form. `front` is all that precedes the DOI.
void check_resolver(const Context *context, const Field *field, Slice front);
