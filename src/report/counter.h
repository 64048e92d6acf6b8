// Counts a run's findings, the records that they affect and their fixes, in all and for each rule.
// Its owner frees it. A zeroed Counter is empty and ready for use.
#pragma once

#include "base/list.h"
#include "model/finding.h"

typedef struct {
    size_t findings;
    size_t fixable[FIX_UNSAFE + 1];
    size_t records;     // top-level records with at least one of the findings
    size_t last_record; // the number of the latest of them
} Count;

typedef struct {
    const Rule *rule;
    Level level; // a rule may have different levels in different files, and then has several rows
    Count count;
} RuleCount;

typedef struct {
    LIST(RuleCount) rows; // in the order in which they were met
    Count all;
    Count by_level[LEVEL_COUNT];
    Place last_record;
} Counter;

// Findings must come by file and then by position.
void counter_add(Counter *counter, const Finding *finding);

// Puts the rows with the most findings first.
void counter_sort(Counter *counter);

void counter_free(Counter *counter);
