// The figures of a run on one line of JSON, as schemas/summary.schema.json describes them.
#include "report/counter.h"
#include "report/emit.h"
#include "report/writer.h"

static void count_finding(Report *report, const Finding *finding) {
    counter_add(report->state, finding);
}

static void emit_count(Buffer *out, const Count *count) {
    emit_number(out, "\"findings\":", count->findings);
    emit_number(out, ",\"records_affected\":", count->records);
}

static void emit_fixable(Buffer *out, const size_t fixable[static 2]) {
    emit_number(out, ",\"safe_fixes\":", fixable[FIX_SAFE]);
    emit_number(out, ",\"unsafe_fixes\":", fixable[FIX_UNSAFE]);
}

static void emit_levels(Buffer *out, const Counter *counter) {
    for (Level level = LEVEL_ERROR; level > LEVEL_OFF; level--) {
        emit_string(out, level == LEVEL_ERROR ? ",\"levels\":{" : ",", level_name(level));
        buffer_add_string(out, ":{");
        emit_count(out, &counter->by_level[level]);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, '}');
}

static int by_name_and_level(const void *left, const void *right) {
    const RuleCount *a = left;
    const RuleCount *b = right;
    int order = strcmp(a->rule->name, b->rule->name);
    return order ? order : (int)b->level - (int)a->level;
}

// A rule's rows are of different files, so their records add up. Its highest level stands for all.
static void emit_rules(Buffer *out, Counter *counter) {
    RuleCount *rows = counter->rows.items;
    if (counter->rows.count > 1) {
        qsort(rows, counter->rows.count, sizeof *rows, by_name_and_level);
    }
    buffer_add_string(out, ",\"rules\":{");
    for (size_t i = 0; i < counter->rows.count;) {
        const RuleCount *first = &rows[i];
        Count sum = {0};
        for (; i < counter->rows.count && strcmp(rows[i].rule->name, first->rule->name) == 0; i++) {
            sum.findings += rows[i].count.findings;
            sum.records += rows[i].count.records;
            sum.fixable[FIX_SAFE] += rows[i].count.fixable[FIX_SAFE];
            sum.fixable[FIX_UNSAFE] += rows[i].count.fixable[FIX_UNSAFE];
        }
        emit_string(out, first == rows ? "" : ",", first->rule->name);
        emit_string(out, ":{\"severity\":", level_name(first->level));
        buffer_add_byte(out, ',');
        emit_count(out, &sum);
        emit_fixable(out, sum.fixable);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, '}');
}

static void write_figures(Report *report, const Totals *totals) {
    Buffer *out = &report->out;
    Counter *counter = report->state;
    emit_string(out, "{\"version\":", report->options.version);
    emit_number(out, ",\"files\":", totals->files);
    emit_number(out, ",\"records\":", totals->records);
    if (totals->confirmed + totals->differing + totals->unchecked > 0) {
        emit_number(out, ",\"references\":{\"confirmed\":", totals->confirmed);
        emit_number(out, ",\"differing\":", totals->differing);
        emit_number(out, ",\"unchecked\":", totals->unchecked);
        buffer_add_byte(out, '}');
    }
    emit_number(out, ",\"files_passed_over\":", totals->passed_over);
    emit_number(out, ",\"files_partly_read\":", totals->partly_read);
    emit_number(out, ",\"problems\":", totals->problems);
    emit_number(out, ",\"in_baseline\":", totals->hidden.in_baseline);
    buffer_add_byte(out, ',');
    emit_count(out, &counter->all);
    emit_fixable(out, counter->all.fixable);
    emit_levels(out, counter);
    emit_rules(out, counter);
    buffer_add_string(out, "}\n");
    counter_free(counter);
}

const Writer FIGURES_WRITER = {
    .state_size = sizeof(Counter),
    .finding = count_finding,
    .close = write_figures,
};
