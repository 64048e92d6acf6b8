// A table of how many findings each rule has, and how many of them can be fixed.
#include "report/terminal.h"

typedef struct {
    const Rule *rule;
    Level level; // a rule may have different levels in different files
    size_t count;
    size_t fixable[FIX_UNSAFE + 1];
} Row;

typedef LIST(Row) Rows;

static Row *row_for(Rows *rows, const Finding *finding) {
    for (size_t i = 0; i < rows->count; i++) {
        Row *row = &rows->items[i];
        if (row->level == finding->level && strcmp(row->rule->name, finding->rule->name) == 0) {
            return row;
        }
    }
    LIST_PUSH(rows, (Row){.rule = finding->rule, .level = finding->level});
    return &LIST_LAST(rows);
}

static void count_finding(Report *report, const Finding *finding) {
    Row *row = row_for(report->state, finding);
    row->count++;
    if (finding->fix) {
        row->fixable[finding->fix->safety]++;
    }
}

static int most_first(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return a->level != b->level ? (int)b->level - (int)a->level
                                : strcmp(a->rule->name, b->rule->name);
}

static void write_row(Report *report, const Row *row, int name_width) {
    Buffer *out = &report->out;
    buffer_format(out, "%8zu  %-*s  ", row->count, name_width, row->rule->name);
    paint(report, level_style(row->level));
    buffer_format(out, "%-7s", level_name(row->level));
    paint(report, STYLE_PLAIN);
    buffer_format(out, "  %8zu  %8zu\n", row->fixable[FIX_SAFE], row->fixable[FIX_UNSAFE]);
}

static void write_table(Report *report, Rows *rows) {
    qsort(rows->items, rows->count, sizeof *rows->items, most_first);
    size_t name_width = strlen("rule");
    for (size_t i = 0; i < rows->count; i++) {
        name_width = larger(name_width, strlen(rows->items[i].rule->name));
    }
    paint(report, STYLE_STRONG);
    buffer_format(&report->out, "%8s  %-*s  %-7s  %8s  %8s", "findings", (int)name_width, "rule",
                  "level", "--fix", "--unsafe");
    paint(report, STYLE_PLAIN);
    buffer_add_byte(&report->out, '\n');
    for (size_t i = 0; i < rows->count; i++) {
        write_row(report, &rows->items[i], (int)name_width);
    }
}

static void close_table(Report *report, const Totals *totals) {
    (void)totals;
    Rows *rows = report->state;
    if (rows->count > 0) {
        write_table(report, rows);
    }
    LIST_FREE(rows);
}

const Writer STATISTICS_WRITER = {
    .state_size = sizeof(Rows),
    .finding = count_finding,
    .close = close_table,
};
