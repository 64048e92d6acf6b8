// A Code Quality report, which GitLab shows in merge requests.
#include "base/utf8.h"
#include "model/fingerprint.h"
#include "report/catalogue.h"
#include "report/emit.h"
#include "report/repository.h"
#include "report/writer.h"

typedef struct {
    Repository repository;
    Catalogue fingerprints;
    size_t entries;
} Quality;

static const char *const SEVERITIES[LEVEL_COUNT] = {
    [LEVEL_NOTE] = "info",
    [LEVEL_WARNING] = "minor",
    [LEVEL_ERROR] = "major",
};

static void write_finding(Report *report, const Finding *finding) {
    Quality *quality = report->state;
    Buffer *out = &report->out;
    const char *path = repository_name(&quality->repository, finding->place.path);
    buffer_add_string(out, quality->entries++ == 0 ? "[\n" : ",\n");
    emit_string(out, "{\"description\":", finding->message);
    emit_string(out, ",\"check_name\":", finding->rule->name);

    // GitLab shows only one of the findings that share a fingerprint, even in different files.
    Fingerprint fingerprint = fingerprint_in(path, finding);
    size_t occurrence = catalogue_add(&quality->fingerprints, fingerprint.digits, NULL)->count;
    buffer_format(out, ",\"fingerprint\":\"%s:%zu\"", fingerprint.digits, occurrence);

    emit_string(out, ",\"severity\":", SEVERITIES[finding->level]);
    emit_string(out, ",\"location\":{\"path\":", path);
    emit_number(out, ",\"lines\":{\"begin\":", finding->place.start.line);
    emit_number(out, ",\"end\":", finding->place.end.line);
    buffer_add_string(out, "}}}");
}

// A report without an entry for a file would say that the file is sound.
static void write_problem(Report *report, const char *path, const char *message) {
    static const Rule NOT_CHECKED = {.name = "not-checked"};
    if (path) {
        Buffer visible = {0};
        utf8_append_visible(&visible, slice_of(message));
        write_finding(report, &(Finding){.rule = &NOT_CHECKED,
                                         .level = LEVEL_ERROR,
                                         .message = buffer_string(&visible),
                                         .place = {.path = path, .start = {1, 1}, .end = {1, 1}}});
        buffer_free(&visible);
    }
}

static void close_array(Report *report, const Totals *totals) {
    (void)totals;
    Quality *quality = report->state;
    buffer_add_string(&report->out, quality->entries == 0 ? "[]\n" : "\n]\n");
    repository_free(&quality->repository);
    catalogue_free(&quality->fingerprints);
}

const Writer GITLAB_WRITER = {
    .state_size = sizeof(Quality),
    .finding = write_finding,
    .problem = write_problem,
    .close = close_array,
};
