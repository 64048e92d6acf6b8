// A table of how many findings each rule has, and how many of them can be fixed.
#include "report/counter.h"
#include "report/terminal.h"

static void count_finding(Report *report, const Finding *finding) {
    counter_add(report->state, finding);
}

static void write_row(Report *report, const RuleCount *row, int name_width) {
    Buffer *out = &report->out;
    const Count *count = &row->count;
    buffer_format(out, "%8zu  %-*s  ", count->findings, name_width, row->rule->name);
    paint(report, level_style(row->level));
    buffer_format(out, "%-7s", level_name(row->level));
    paint(report, STYLE_PLAIN);
    buffer_format(out, "  %8zu  %8zu\n", count->fixable[FIX_SAFE], count->fixable[FIX_UNSAFE]);
}

static void write_table(Report *report, Counter *counter) {
    counter_sort(counter);
    size_t name_width = strlen("rule");
    for (size_t i = 0; i < counter->rows.count; i++) {
        name_width = larger(name_width, strlen(counter->rows.items[i].rule->name));
    }
    paint(report, STYLE_STRONG);
    buffer_format(&report->out, "%8s  %-*s  %-7s  %8s  %8s", "findings", (int)name_width, "rule",
                  "level", "--fix", "--unsafe");
    paint(report, STYLE_PLAIN);
    buffer_add_byte(&report->out, '\n');
    for (size_t i = 0; i < counter->rows.count; i++) {
        write_row(report, &counter->rows.items[i], (int)name_width);
    }
}

static void close_table(Report *report, const Totals *totals) {
    (void)totals;
    Counter *counter = report->state;
    if (counter->rows.count > 0) {
        write_table(report, counter);
    }
    counter_free(counter);
}

const Writer STATISTICS_WRITER = {
    .state_size = sizeof(Counter),
    .finding = count_finding,
    .close = close_table,
};
