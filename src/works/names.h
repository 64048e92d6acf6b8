// Compares lists of people.
#pragma once

#include "works/agreement.h"
#include "works/words.h"
#include "works/work.h"

typedef enum {
    PEOPLE_FIT,
    PEOPLE_ALL_OTHER, // hardly anyone is in both lists
    PEOPLE_REPLACED,  // `in_a` stands where `in_b` should
    PEOPLE_ADDED,     // `in_a` is not in the second list
    PEOPLE_DROPPED,   // `in_b` is not in the first list, where it would precede `in_a`
    PEOPLE_REORDERED, // `in_a` stands where `in_b` should, and both are in both lists
} PeopleFault;

typedef struct {
    Agreement agreement; // near: one list is cut short, or lacks an organisation
    Agreement first;     // of the first in each list
    PeopleFault fault;   // the first of the gravest kind
    uint8_t in_a;        // an index into each list; it may be one past the end
    uint8_t in_b;
    uint8_t faults; // how many people it concerns
    uint8_t shared; // how many are in both lists
    uint8_t fewer;  // how many the shorter list has
} PeopleMatch;

PeopleMatch people_compare(const Work *a, const Work *b, WordPool *pool);
