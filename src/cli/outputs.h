// The streams that one run writes its findings or records to. The caller owns an Outputs, which
// owns its reports and the files that it opened.
#pragma once

#include "cli/options.h"
#include "report/report.h"

typedef struct {
    const char *path; // or NULL for a standard stream
    Sink *sink;       // owned, unless it is that of standard output
    Report *report;   // NULL in the stream that --dump writes
    Buffer *remarks;  // owned; for standard error, once the report is written. May be NULL.
} Output;

typedef LIST(Output) Outputs;

// `standard` is where the main report goes unless a file is named. On a fault, complains and
// returns false; the outputs must be closed either way.
bool outputs_open(Outputs *outputs, const Options *options, FILE *standard);

void outputs_records(Outputs *outputs, Batch *batch);
void outputs_finding(Outputs *outputs, const Finding *finding);
void outputs_problem(Outputs *outputs, const char *path, const char *message);

// Whether every write so far has worked.
bool outputs_sound(Outputs *outputs);

// Complains and returns false if anything could not be written.
bool outputs_close(Outputs *outputs, const Totals *totals);
