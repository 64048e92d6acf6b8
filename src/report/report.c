#include "report/writer.h"

const char *const REPORT_FORMATS[] = {
    "text", "pretty", "jsonl",   "sarif",      "github",     "gitlab",
    "html", "csv",    "summary", "duplicates", "statistics", NULL,
};

static const Writer *const WRITERS[] = {
    &TEXT_WRITER,    &PRETTY_WRITER,     &JSONL_WRITER,      &SARIF_WRITER,
    &GITHUB_WRITER,  &GITLAB_WRITER,     &HTML_WRITER,       &WORKLIST_WRITER,
    &FIGURES_WRITER, &DUPLICATES_WRITER, &STATISTICS_WRITER,
};

_Static_assert(COUNT(WRITERS) == COUNT(REPORT_FORMATS) - 1, "each format has its writer");

void report_flush(Report *report) {
    sink_write(report->sink, buffer_slice(&report->out));
    report->out.size = 0;
}

static Report *open_writer(const Writer *writer, Sink *sink, ReportOptions options) {
    Report *report = allocate(sizeof *report);
    *report = (Report){.writer = writer, .sink = sink, .options = options};
    report->state = writer->state_size ? allocate_zeroed(1, writer->state_size) : NULL;
    if (writer->open) {
        writer->open(report);
        report_flush(report);
    }
    return report;
}

Report *report_open(const char *format, Sink *sink, ReportOptions options) {
    for (size_t i = 0; i < COUNT(WRITERS); i++) {
        if (strcmp(format, REPORT_FORMATS[i]) == 0) {
            return open_writer(WRITERS[i], sink, options);
        }
    }
    return NULL;
}

void report_records(Report *report, Batch *batch) {
    if (report->writer->records) {
        report->writer->records(report, batch);
    }
}

void report_finding(Report *report, const Finding *finding) {
    if (report->writer->finding) {
        report->writer->finding(report, finding);
    }
    report->findings++;
    report_flush(report);
}

void report_problem(Report *report, const char *path, const char *message) {
    if (report->writer->problem) {
        report->writer->problem(report, path, message);
        report_flush(report);
    }
}

void report_close(Report *report, const Totals *totals) {
    if (report->writer->close) {
        report->writer->close(report, totals);
        report_flush(report);
    }
    buffer_free(&report->out);
    free(report->state);
    free(report);
}
