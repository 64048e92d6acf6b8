// The smaller identifiers, which differ only in their names, their links and their syntax.
#pragma once

#include "check/check.h"
#include "value/identifier.h"

typedef struct {
    RuleId rule;
    const char *name;
    const char *label;
    const char *addresses; // how its links go on after the scheme; spaces separate them
    IdentifierFault (*fault_in)(Slice text);
} Scheme;

// Each is defined in the folder of its rule.
extern const Scheme ARXIV_SCHEME, CODEN_SCHEME, ISMN_SCHEME, ORCID_SCHEME, PMCID_SCHEME,
    PMID_SCHEME, ROR_SCHEME;

// Each moves past what may stand before an identifier, and returns whether that was there.
bool skip_label(Slice *text, const char *label);
bool skip_address(Slice *text, const Scheme *scheme);

// `fault` is a predicate, such as "is not 16 digits".
void report_identifier(const Context *context, const Field *field, const Scheme *scheme, Slice text,
                       const char *fault);

// Judges `text`, a part of the field's value, and returns whether it is faulty.
bool check_scheme(const Context *context, const Field *field, const Scheme *scheme, Slice text);
