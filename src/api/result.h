// What stands behind a citevet_result. It keeps copies, so that it needs neither checker nor batch.
#pragma once

#include "api/citevet.h"
#include "engine/checker.h"

struct citevet_file {
    const char *path;
    const char *format;
    uint64_t records;
    bool was_read_whole;
    Slice fixed;
};

typedef struct {
    const char *path;
    const char *message;
} Problem;

struct citevet_result {
    Status status;
    Tally tally;
    LIST(citevet_finding *) findings; // each a Finding, whose texts are valid UTF-8
    LIST(citevet_file) files;
    LIST(Problem) problems;

    Table paths;       // the copies, by their text
    Table rules;       // for rule_keep
    Table fixed_bytes; // by path: a Slice
    Buffer scratch;
    Arena arena;
};

// A listener that fills the result, which starts zeroed.
Listener result_listener(citevet_result *result);
