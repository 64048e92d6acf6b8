// What each output format implements. A writer appends to `report->out`, which goes to the sink
// after each call.
#pragma once

#include "report/report.h"

typedef struct {
    size_t state_size; // of `report->state`, which starts zeroed
    // Any may be NULL. `close` frees what the state points to.
    void (*open)(Report *report);
    void (*records)(Report *report, Batch *batch);
    void (*finding)(Report *report, const Finding *finding);
    void (*problem)(Report *report, const char *path, const char *message);
    void (*close)(Report *report, const Totals *totals);
} Writer;

struct Report {
    const Writer *writer;
    Sink *sink;
    ReportOptions options;
    Buffer out;
    size_t findings; // how many came before the present one
    void *state;
};

// Sends `report->out` to the sink, for a writer that has much to say in one call.
void report_flush(Report *report);

extern const Writer TEXT_WRITER;
extern const Writer PRETTY_WRITER;
extern const Writer JSONL_WRITER;
extern const Writer DUPLICATES_WRITER;
extern const Writer SARIF_WRITER;
extern const Writer GITHUB_WRITER;
extern const Writer GITLAB_WRITER;
extern const Writer HTML_WRITER;
extern const Writer WORKLIST_WRITER;
extern const Writer FIGURES_WRITER;
extern const Writer STATISTICS_WRITER;
