// A row for each finding, for a spreadsheet.
#include "report/csv.h"
#include "report/task.h"
#include "report/writer.h"

static void write_pending(Buffer *out, Buffer *text) {
    csv_text(out, buffer_slice(text));
    text->size = 0;
}

static void open_worklist(Report *report) {
    csv_begin(&report->out, "path,line,record,title,field,value,severity,rule,message,suggestion");
}

static void write_finding(Report *report, const Finding *finding) {
    Buffer *out = &report->out;
    Buffer *text = report->state;
    const Work *work = task_work(finding);
    csv_text(out, slice_of(finding->place.path));
    csv_number(out, finding->place.start.line);
    csv_text(out, finding->record);
    if (work) {
        task_append_title(text, work);
    }
    write_pending(out, text);
    csv_text(out, finding->field);
    csv_text(out, task_value(finding));
    csv_text(out, slice_of(level_name(finding->level)));
    csv_text(out, slice_of(finding->rule->name));
    csv_text(out, slice_of(finding->message));
    task_append_suggestion(text, finding);
    write_pending(out, text);
    csv_end_row(out);
}

// Whoever is handed the list does not see standard error.
static void write_problem(Report *report, const char *path, const char *message) {
    const char *cells[] = {path ? path : "", "", "", "", "", "", "error", "", message, ""};
    for (size_t i = 0; i < COUNT(cells); i++) {
        csv_text(&report->out, slice_of(cells[i]));
    }
    csv_end_row(&report->out);
}

static void close_worklist(Report *report, const Totals *totals) {
    (void)totals;
    buffer_free(report->state);
}

const Writer WORKLIST_WRITER = {
    .state_size = sizeof(Buffer),
    .open = open_worklist,
    .finding = write_finding,
    .problem = write_problem,
    .close = close_worklist,
};
