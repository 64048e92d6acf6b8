// Chooses, among a source's guesses, the record that a citation means.
#pragma once

#include "check/work/answers.h"
#include "works/compare.h"

// From the weakest to the strongest.
typedef enum {
    MATCH_NONE,
    MATCH_VERSION, // its preprint, reprint, other edition or journal version, which may differ
    MATCH_WORK,    // the publication that is cited
} MatchKind;

typedef struct {
    MatchKind kind;
    const Candidate *candidate; // NULL if there is no match
    Comparison comparison;
    uint64_t faults;     // a BIT for each Aspect in which the citation is wrong
    uint64_t unreadable; // those of them that another finding accounts for
} Match;

Match match_candidate(const Work *cited, const Candidate *candidate, bool is_covered,
                      WordPool *pool);

// Whether `match` explains the citation better than `other` does.
bool match_is_better(const Match *match, const Match *other);

static inline bool match_has_fault(const Match *match, Aspect aspect) {
    return match->faults & ~match->unreadable & BIT(aspect);
}
