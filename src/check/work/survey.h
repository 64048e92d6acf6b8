// What all the candidates for one citation come to. A Survey borrows them.
#pragma once

#include "check/work/match.h"

typedef struct {
    Part part;
    Aspect aspect;
    const char *name;
} Identifier;

enum { IDENTIFIER_DOI, IDENTIFIER_ARXIV, IDENTIFIER_PMID, IDENTIFIER_COUNT };
extern const Identifier IDENTIFIERS[IDENTIFIER_COUNT];

typedef struct {
    Match best;  // of those that are good enough to accuse by
    Match rough; // of the others
    const Candidate *noticed;
    const Candidate *published;
    // For each identifier: a record that has it and is another work, and whether any bears it out.
    const Candidate *other[IDENTIFIER_COUNT];
    bool holds[IDENTIFIER_COUNT];
} Survey;

Survey survey_of(const Work *cited, const Lookup *lookup);
