// How two works agree in each aspect, and the questions that are asked of that.
#pragma once

#include "works/names.h"
#include "works/sketch.h"
#include "works/titles.h"

typedef enum {
    RELATION_DIFFERENT,
    // The same but for the aspects that differ: two versions of one text, or a faulty citation.
    RELATION_ALIKE,
    // One publication. A slip in one record may still make an aspect differ.
    RELATION_SAME,
} Relation;

typedef struct {
    Relation relation;
    uint8_t aspects[ASPECT_COUNT]; // an Agreement each
    Sketch a;
    Sketch b;
    bool is_whole; // whole works were compared; if not, the next two are empty
    TitleMatch title;
    PeopleMatch people;
} Comparison;

static inline bool agree_in(const Comparison *comparison, Aspect aspect) {
    return comparison->aspects[aspect] == AGREEMENT_SAME;
}

// The same or near.
static inline bool fit_in(const Comparison *comparison, Aspect aspect) {
    return comparison->aspects[aspect] >= AGREEMENT_NEAR;
}

static inline bool differ_in(const Comparison *comparison, Aspect aspect) {
    return comparison->aspects[aspect] == AGREEMENT_DIFFERENT;
}

static inline bool share_an_identifier(const Comparison *comparison) {
    return agree_in(comparison, ASPECT_DOI) || agree_in(comparison, ASPECT_ARXIV) ||
           agree_in(comparison, ASPECT_PMID);
}

// Whether at least half of the shorter list is in the other; of sketches, the first author.
static inline bool share_people(const Comparison *c) {
    return c->people.fewer > 0 ? c->people.shared * 2 >= c->people.fewer
                               : agree_in(c, ASPECT_FIRST_AUTHOR);
}

// 0 unless both have a year.
static inline int years_apart(const Comparison *comparison) {
    int a = comparison->a.marks[ASPECT_YEAR];
    int b = comparison->b.marks[ASPECT_YEAR];
    return a && b ? abs(a - b) : 0;
}
