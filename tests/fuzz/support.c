#include "support.h"

#include "base/utf8.h"
#include "report/report.h"

void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "broken: %s\n", what);
        abort();
    }
}

Project *pedantic_project(void) {
    static const Choices EVERY_RULE = {.fail_on = LEVEL_COUNT, .pedantic = true, .no_config = true};
    static Project *project;
    project = project ? project : project_new(&EVERY_RULE);
    return project;
}

static void require_inside(const Batch *batch, Span span) {
    Span text = {batch->start, batch->start + batch->text.size};
    require(span.start <= span.end && span_contains(text, span), "a span lies inside its text");
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    (void)target;
    static Sink nowhere;
    nowhere.stream = nowhere.stream ? nowhere.stream : fopen("/dev/null", "w");
    Report *report = report_open(user, &nowhere, (ReportOptions){.colour = true, .version = ""});
    for (size_t i = 0; i < batch->findings.count; i++) {
        const Finding *finding = batch->findings.items[i];
        require_inside(batch, finding->place.span);
        for (const Edit *edit = finding->fix ? finding->fix->edits : NULL; edit;
             edit = edit->next) {
            require_inside(batch, edit->place.span);
        }
        require(utf8_find_invalid(slice_of(finding->message)) == NOT_FOUND, "a message is UTF-8");
        report_finding(report, finding);
    }
    report_close(report, &(Totals){0});
    report_dump(&nowhere, batch);
    return true;
}

static void take_outcome(void *user, const Outcome *outcome) {
    (void)user;
    (void)outcome;
}

void check_target(Target *target) {
    static char formats[][8] = {"pretty", "jsonl", "github"};
    Collection collection = {target, 1, 1};
    Plan plan = {.project = pedantic_project(), .collections = {&collection, 1, 1}};
    engine_run(&(Run){.plan = &plan,
                      .jobs = 1,
                      .user = formats[target->bytes.size % COUNT(formats)],
                      .on_batch = take_batch,
                      .on_file = take_outcome});
}
