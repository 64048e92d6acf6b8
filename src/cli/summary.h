// The line on standard error that ends a run.
#pragma once

#include "report/report.h"

typedef struct {
    Totals totals;
    size_t fixable[2];    // by FixSafety, among the findings reported
    bool tried[2];        // by FixSafety: whether the run made such fixes
    size_t fixed;         // or that a patch would fix
    size_t not_rewritten; // files that --fix can check but not change
    size_t unresolved;    // macros and links that another file may define
    size_t partly_read;   // files with an unread part that a finding told of
    size_t passed_over;   // files in folders that are not citation data
    bool is_verbose;      // so they were listed
    bool is_patch;
    size_t accepted; // by the baseline that was read or written
    size_t unneeded;
    const char *written_baseline;
} Summary;

void summary_write(const Summary *summary);
