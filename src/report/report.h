// Writes findings in one of the output formats, one finding at a time.
// The caller owns a Report and its sink, and checks the sink for write errors.
#pragma once

#include "model/batch.h"
#include "model/totals.h"
#include "report/sink.h"

typedef struct Report Report;

typedef struct {
    bool colour;
    bool verbose;        // pretty shows every finding, and not only the first few of each rule
    const char *version; // of citevet
    Buffer *remarks;     // takes lines for a person that the format has no room for; may be NULL
} ReportOptions;

// The names that report_open takes, ended by NULL. "statistics" writes counts by rule.
extern const char *const REPORT_FORMATS[];

// NULL if no format has this name.
Report *report_open(const char *format, Sink *sink, ReportOptions options);

// Shows the report a batch's records, which are borrowed for the call. Each is shown once.
void report_records(Report *report, Batch *batch);

// The finding is borrowed for the call. Findings come by file and then by position.
void report_finding(Report *report, const Finding *finding);

// Notes that part of the job could not be done. The caller has already told standard error.
void report_problem(Report *report, const char *path, const char *message);

// Writes what is left to write, and frees the report.
void report_close(Report *report, const Totals *totals);

// Writes the batch's records as --dump does.
void report_dump(Sink *sink, Batch *batch);
