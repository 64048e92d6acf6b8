// A SARIF log within GitHub's limit on results. Errors are written as they come. Warnings and notes
// are held until the end, and give way to graver findings when there are too many.
#include "report/emit.h"
#include "report/sarif_objects.h"
#include "report/writer.h"

enum { MOST_RESULTS = 25000, MOST_HELD_BYTES = 32 << 20 };

typedef LIST(char *) Results;

typedef struct {
    SarifRun run;
    size_t written;
    Results held[LEVEL_ERROR]; // the results of each lesser level, as JSON that this owns
    size_t held_bytes;
    Level cut; // a finding of this level was left out, so no more of it or below are taken
    Buffer notifications;
} Sarif;

// GitHub wants a list of rules that is not empty even when there are no results.
static void open_log(Report *report) {
    Sarif *sarif = report->state;
    for (const Rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        catalogue_add(&sarif->run.rules, rule->name, rule);
    }
    buffer_add_string(&report->out,
                      "{\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\","
                      "\"version\":\"2.1.0\",\"runs\":[{\"columnKind\":\"unicodeCodePoints\","
                      "\"newlineSequences\":[\"\\r\\n\",\"\\n\",\"\\r\"],\"results\":[");
}

static void begin_result(Report *report) {
    Sarif *sarif = report->state;
    buffer_add_string(&report->out, sarif->written++ == 0 ? "\n" : ",\n");
}

static void hold(Sarif *sarif, const Finding *finding) {
    Buffer result = {0};
    sarif_result(&result, &sarif->run, finding);
    LIST_PUSH(&sarif->held[finding->level], copy_string(buffer_string(&result)));
    sarif->held_bytes += result.size;
    buffer_free(&result);
}

static void drop_excess(Sarif *sarif) {
    Results *notes = &sarif->held[LEVEL_NOTE];
    Results *warnings = &sarif->held[LEVEL_WARNING];
    while (sarif->written + warnings->count + notes->count > MOST_RESULTS ||
           sarif->held_bytes > MOST_HELD_BYTES) {
        sarif->cut = notes->count > 0 ? LEVEL_NOTE : LEVEL_WARNING;
        Results *least = &sarif->held[sarif->cut];
        char *result = least->items[--least->count];
        sarif->held_bytes -= strlen(result);
        free(result);
    }
}

static void take_finding(Report *report, const Finding *finding) {
    Sarif *sarif = report->state;
    if (finding->level <= sarif->cut || sarif->written == MOST_RESULTS) {
        return;
    }
    if (finding->level == LEVEL_ERROR) {
        begin_result(report);
        sarif_result(&report->out, &sarif->run, finding);
    } else {
        hold(sarif, finding);
    }
    drop_excess(sarif);
}

static void notify(Sarif *sarif, Level level, const char *path, const char *message) {
    buffer_add_string(&sarif->notifications, sarif->notifications.size == 0 ? "\n" : ",\n");
    sarif_notification(&sarif->notifications, &sarif->run, level, path, message);
}

static void take_problem(Report *report, const char *path, const char *message) {
    notify(report->state, LEVEL_ERROR, path, message);
}

static void write_held(Report *report, Results *results) {
    for (size_t i = 0; i < results->count; i++) {
        begin_result(report);
        buffer_add_string(&report->out, results->items[i]);
        report_flush(report);
        free(results->items[i]);
    }
    LIST_FREE(results);
}

static void write_tool(Report *report, const Catalogue *rules) {
    Buffer *out = &report->out;
    emit_string(out,
                "\"tool\":{\"driver\":{\"name\":\"citevet\",\"version\":", report->options.version);
    buffer_add_string(out, ",\"rules\":[");
    for (size_t i = 0; i < rules->entries.count; i++) {
        emit_item(out, "\n");
        sarif_rule(out, rules->entries.items[i]->item);
    }
    buffer_add_string(out, "\n]}}");
}

static void write_invocation(Report *report, const Totals *totals) {
    Sarif *sarif = report->state;
    Buffer *out = &report->out;
    if (sarif->written < report->findings) {
        char *message = format_string("%zu of %zu findings were left out, the least grave first, "
                                      "to keep this log within GitHub's limits",
                                      report->findings - sarif->written, report->findings);
        notify(sarif, LEVEL_WARNING, NULL, message);
        free(message);
    }
    emit_boolean(out, "\"invocations\":[{\"executionSuccessful\":", totals->problems == 0);
    buffer_add_string(out, ",\"toolExecutionNotifications\":[");
    buffer_add(out, buffer_slice(&sarif->notifications));
    buffer_add_string(out, "]}]");
}

static void close_log(Report *report, const Totals *totals) {
    Sarif *sarif = report->state;
    write_held(report, &sarif->held[LEVEL_WARNING]);
    write_held(report, &sarif->held[LEVEL_NOTE]);
    buffer_add_string(&report->out, "\n],");
    write_tool(report, &sarif->run.rules);
    buffer_add_byte(&report->out, ',');
    write_invocation(report, totals);
    buffer_add_string(&report->out, "}]}\n");
    sarif_run_free(&sarif->run);
    buffer_free(&sarif->notifications);
}

const Writer SARIF_WRITER = {
    .state_size = sizeof(Sarif),
    .open = open_log,
    .finding = take_finding,
    .problem = take_problem,
    .close = close_log,
};
