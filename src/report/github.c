// Workflow commands, which GitHub Actions shows as annotations.
#include "report/emit.h"
#include "report/repository.h"
#include "report/terminal.h"

typedef struct {
    Repository repository;
    Buffer text; // what is about to be escaped
} Annotations;

#define SPECIAL_IN_MESSAGE "%\n"
#define SPECIAL_IN_PROPERTY "%\n:,"

// Moves the pending text to the report, with each of the `special` bytes percent-encoded.
static void write_escaped(Report *report, const char *special) {
    Buffer *text = &((Annotations *)report->state)->text;
    for (const char *at = buffer_string(text); *at;) {
        size_t plain = strcspn(at, special);
        buffer_add(&report->out, (Slice){at, plain});
        at += plain;
        if (*at) {
            buffer_format(&report->out, "%%%02X", (unsigned char)*at++);
        }
    }
    text->size = 0;
}

static void write_property(Report *report, const char *lead, const char *value) {
    Annotations *annotations = report->state;
    buffer_add_string(&report->out, lead);
    append_visible(&annotations->text, value);
    write_escaped(report, SPECIAL_IN_PROPERTY);
}

static void write_range(Buffer *out, const Place *place) {
    emit_number(out, ",line=", place->start.line);
    emit_number(out, ",endLine=", place->end.line);
    // GitHub takes columns only within one line.
    if (place->start.line == place->end.line) {
        emit_number(out, ",col=", place->start.column);
        emit_number(out, ",endColumn=", place->end.column);
    }
}

static void write_finding(Report *report, const Finding *finding) {
    Annotations *annotations = report->state;
    Buffer *out = &report->out;
    buffer_add_string(out, "::");
    buffer_add_string(out, finding->level == LEVEL_NOTE ? "notice" : level_name(finding->level));
    write_property(report,
                   " file=", repository_name(&annotations->repository, finding->place.path));
    write_range(out, &finding->place);
    write_property(report, ",title=", finding->rule->name);
    buffer_add_string(out, "::");

    // Only ten of a level become annotations, and the log shows the message alone.
    Buffer *text = &annotations->text;
    append_place(text, &finding->place);
    buffer_format(text, ": %s [%s]", finding->message, finding->rule->name);
    for (const Related *related = finding->related; related; related = related->next) {
        buffer_add_string(text, "\nnote: ");
        append_place(text, &related->place);
        buffer_format(text, ": %s", related->message);
    }
    write_escaped(report, SPECIAL_IN_MESSAGE);
    buffer_add_byte(out, '\n');
}

static void write_problem(Report *report, const char *path, const char *message) {
    Annotations *annotations = report->state;
    buffer_add_string(&report->out, "::error title=citevet");
    if (path) {
        write_property(report, ",file=", repository_name(&annotations->repository, path));
        append_visible(&annotations->text, path);
        buffer_add_string(&annotations->text, ": ");
    }
    buffer_add_string(&report->out, "::");
    append_visible(&annotations->text, message);
    write_escaped(report, SPECIAL_IN_MESSAGE);
    buffer_add_byte(&report->out, '\n');
}

static void close_annotations(Report *report, const Totals *totals) {
    (void)totals;
    Annotations *annotations = report->state;
    repository_free(&annotations->repository);
    buffer_free(&annotations->text);
}

const Writer GITHUB_WRITER = {
    .state_size = sizeof(Annotations),
    .finding = write_finding,
    .problem = write_problem,
    .close = close_annotations,
};
