#include "report/counter.h"

#include "report/task.h"

static RuleCount *row_for(Counter *counter, const Finding *finding) {
    for (size_t i = 0; i < counter->rows.count; i++) {
        RuleCount *row = &counter->rows.items[i];
        if (row->level == finding->level && strcmp(row->rule->name, finding->rule->name) == 0) {
            return row;
        }
    }
    LIST_PUSH(&counter->rows, (RuleCount){.rule = finding->rule, .level = finding->level});
    return &LIST_LAST(&counter->rows);
}

// Among the affected records, from 1. It is 0 outside the records that a run counts.
static size_t number_of_record(Counter *counter, const Finding *finding) {
    const Record *top = finding->around.record ? record_top(finding->around.record) : NULL;
    if (!top || top->role != ROLE_RECORD) {
        return 0;
    }
    bool is_same = counter->all.records > 0 && counter->last_record.path == finding->place.path &&
                   counter->last_record.span.start == top->span.start;
    counter->last_record = (Place){.path = finding->place.path, .span = top->span};
    return counter->all.records + !is_same;
}

static void count_finding(Count *count, const Finding *finding, size_t record) {
    count->findings++;
    if (task_can_be_fixed(finding)) {
        count->fixable[finding->fix->safety]++;
    }
    if (record > count->last_record) {
        count->records++;
        count->last_record = record;
    }
}

void counter_add(Counter *counter, const Finding *finding) {
    size_t record = number_of_record(counter, finding);
    count_finding(&counter->all, finding, record);
    count_finding(&counter->by_level[finding->level], finding, record);
    count_finding(&row_for(counter, finding)->count, finding, record);
}

static int most_first(const void *left, const void *right) {
    const RuleCount *a = left;
    const RuleCount *b = right;
    if (a->count.findings != b->count.findings) {
        return a->count.findings > b->count.findings ? -1 : 1;
    }
    return a->level != b->level ? (int)b->level - (int)a->level
                                : strcmp(a->rule->name, b->rule->name);
}

void counter_sort(Counter *counter) {
    if (counter->rows.count > 1) {
        qsort(counter->rows.items, counter->rows.count, sizeof *counter->rows.items, most_first);
    }
}

void counter_free(Counter *counter) {
    LIST_FREE(&counter->rows);
}
