// Fills a result from what a checker reports.
#include "api/result.h"

#include "base/utf8.h"
#include "report/emit.h"

static const char *keep_path(citevet_result *result, const char *path) {
    char *copy = table_get(&result->paths, slice_of(path));
    if (!copy) {
        copy = arena_format(&result->arena, "%s", path);
        table_slot(&result->paths, slice_of(copy))->value = copy;
    }
    return copy;
}

static Slice keep_text(citevet_result *result, Slice text) {
    result->scratch.size = 0;
    utf8_append_valid(&result->scratch, text);
    return arena_copy(&result->arena, buffer_slice(&result->scratch));
}

static void keep_finding(citevet_result *result, const Finding *found) {
    Finding *finding = finding_copy(found, &result->arena);
    finding->rule = rule_keep(found->rule, &result->rules, &result->arena);
    finding->record = keep_text(result, found->record);
    finding->field = keep_text(result, found->field);
    finding->place.path = keep_path(result, found->place.path);
    for (Related *related = finding->related; related; related = related->next) {
        related->place.path = keep_path(result, related->place.path);
    }
    // Edits are promised to be UTF-8.
    finding->fix = finding->fix && emit_can_spell(finding->fix) ? finding->fix : NULL;
    for (Edit *edit = finding->fix ? finding->fix->edits : NULL; edit; edit = edit->next) {
        edit->place.path = finding->place.path;
    }
    LIST_PUSH(&result->findings, (citevet_finding *)finding);
}

static bool take_findings(void *user, Batch *batch, const Target *target) {
    (void)target;
    for (size_t i = 0; i < batch->findings.count; i++) {
        keep_finding(user, batch->findings.items[i]);
    }
    return true;
}

static void take_outcome(void *user, const Outcome *outcome) {
    citevet_result *result = user;
    if (outcome->is_archive && !outcome->failure) {
        return; // its members stand for it
    }
    const char *path = keep_path(result, outcome->target->path);
    const Slice *fixed = table_get(&result->fixed_bytes, slice_of(path));
    LIST_PUSH(&result->files,
              (citevet_file){.path = path,
                             .format = outcome->format ? outcome->format->name : NULL,
                             .records = outcome->records,
                             .was_read_whole = outcome->format && !outcome->failure &&
                                               !outcome->unread && !outcome->partly_read,
                             .fixed = fixed ? *fixed : (Slice){0}});
}

static void take_problem(void *user, const char *path, const char *message) {
    citevet_result *result = user;
    Problem problem = {path ? keep_path(result, path) : NULL,
                       keep_text(result, slice_of(message)).data};
    LIST_PUSH(&result->problems, problem);
}

static const char *take_fixed(void *user, Checker *checker, const Target *target,
                              const Draft *draft) {
    citevet_result *result = user;
    result->scratch.size = 0;
    Slice encoded;
    if (!draft_encode(draft, &result->scratch, &encoded)) {
        return FIXED_TEXT_NOT_ENCODABLE;
    }
    Slice *bytes = ARENA_NEW(&result->arena, Slice, 1);
    *bytes = arena_copy(&result->arena, encoded);
    table_slot(&result->fixed_bytes, slice_of(keep_path(result, target->path)))->value = bytes;
    plan_lend_bytes(&checker->plan, target->file, *bytes);
    return NULL;
}

Listener result_listener(citevet_result *result) {
    return (Listener){.user = result,
                      .on_batch = take_findings,
                      .on_file = take_outcome,
                      .on_problem = take_problem,
                      .on_fixed = take_fixed};
}
