// What a whole run came to, as every report may tell it.
#pragma once

#include "model/rule.h"

// What a run did not report, so that a short report is not taken for clean data.
typedef struct {
    const char *baseline; // its path, or NULL
    size_t in_baseline;
    const char *selection;      // the --select and --ignore options; may be empty or NULL
    bool rules_off[RULE_COUNT]; // for every file, although they are on by default
    bool has_notes;             // some rule whose findings are notes was on
    const char *idle_rules; // the house rules that never applied, with commas; may be empty or NULL
} Hidden;

typedef struct {
    size_t files;
    size_t records;
    size_t findings[LEVEL_COUNT];
    size_t problems;    // files that could not be checked, and the like
    size_t partly_read; // files with an unread part that a finding told of
    size_t passed_over; // files in folders that are not citation data
    size_t confirmed;   // references, by a source
    size_t differing;
    size_t unchecked;
    Hidden hidden;
} Totals;
