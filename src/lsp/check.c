#include "lsp/check.h"

#include "engine/engine.h"
#include "lsp/diagnostic.h"

// The verdict that is being made for one of the scope's open files.
typedef struct {
    OpenFile *file;
    Verdict verdict;
    Table rules; // by name: copies, since a pack's rules go with the scope
} Hearing;

typedef struct {
    Scope scope;
    Speller speller;
    LIST(Hearing) hearings;
} Checker;

static Hearing *hearing_of(Checker *checker, OpenFile *file) {
    for (size_t i = 0; i < checker->hearings.count; i++) {
        if (checker->hearings.items[i].file == file) {
            return &checker->hearings.items[i];
        }
    }
    LIST_PUSH(&checker->hearings, (Hearing){.file = file});
    return &LIST_LAST(&checker->hearings);
}

static const char *keep_string(Verdict *verdict, const char *text) {
    return arena_copy(&verdict->arena, slice_of(text)).data;
}

static const Rule *keep_rule(Hearing *hearing, const Rule *rule) {
    Verdict *verdict = &hearing->verdict;
    TableSlot *slot = table_slot(&hearing->rules, slice_of(rule->name));
    if (!slot->value) {
        Rule *copy = slot->value = ARENA_NEW(&verdict->arena, Rule, 1);
        *copy = *rule;
        copy->name = keep_string(verdict, rule->name);
        copy->summary = keep_string(verdict, rule->summary);
        copy->help = keep_string(verdict, rule->help);
    }
    return slot->value;
}

// Only BibTeX has ignore comments.
static size_t entry_start(const Batch *batch, const Finding *finding) {
    uint64_t offset = finding->place.span.start;
    size_t low = 0;
    for (size_t high = batch->records.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (batch->records.items[middle]->span.end <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < batch->records.count && batch->records.items[low]->span.start <= offset &&
                 strcmp(batch->format->syntax, "bibtex") == 0 &&
                 finding->rule != &RULES[RULE_IGNORE_UNUSED];
    return found ? batch->records.items[low]->span.start : NOT_FOUND;
}

// Returns where the item starts.
static size_t begin_item(Buffer *list) {
    buffer_add_string(list, list->size > 0 ? "," : "");
    return list->size;
}

static void keep_finding(Checker *checker, Hearing *hearing, const Batch *batch,
                         const Finding *finding) {
    Verdict *verdict = &hearing->verdict;
    size_t start = begin_item(&verdict->list);
    spell_finding(&checker->speller, hearing->file, finding, &verdict->list);
    Diagnostic diagnostic = {
        .rule = keep_rule(hearing, finding->rule),
        .span = finding->place.span,
        .json = arena_copy(&verdict->arena, slice_from(buffer_slice(&verdict->list), start)),
        .fix = finding->fix ? finding_copy(finding, &verdict->arena)->fix : NULL,
        .entry_start = entry_start(batch, finding),
    };
    LIST_PUSH(&verdict->diagnostics, diagnostic);
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Checker *checker = user;
    // Findings in a citing document or the configuration are about its text on disk.
    OpenFile *file = target->is_text ? scope_file_of(&checker->scope, target) : NULL;
    if (!file) {
        return true;
    }
    Hearing *hearing = hearing_of(checker, file);
    for (size_t i = 0; i < batch->findings.count; i++) {
        batch->findings.items[i]->shown = true;
        keep_finding(checker, hearing, batch, batch->findings.items[i]);
    }
    if (batch->failure && !target->repeated && !target->excluded) {
        begin_item(&hearing->verdict.list);
        spell_refusal(batch->failure, &hearing->verdict.list);
    }
    return true;
}

// An open file of no known format is simply not ours. A member on disk that cannot be read explains
// why its macros and keys are missing.
static void take_outcome(void *user, const Outcome *outcome) {
    Checker *checker = user;
    Scope *scope = &checker->scope;
    if (outcome->target->is_text) {
        Hearing *hearing = hearing_of(checker, scope_file_of(scope, outcome->target));
        if (outcome->unread && !outcome->target->repeated && !outcome->target->excluded) {
            begin_item(&hearing->verdict.list);
            spell_refusal(outcome->unread, &hearing->verdict.list);
        }
        // In the raw bytes of gzip or UTF-16, spans are not places in the buffer.
        if (outcome->compressed || outcome->encoding) {
            verdict_free(&hearing->verdict);
            table_free(&hearing->rules);
        }
    } else if (outcome->failure && !scope->problem) {
        scope->problem = format_string("%s: %s", outcome->target->path, outcome->failure);
    }
}

static void pass_verdict(Workspace *workspace, Hearing *hearing, const char *problem) {
    OpenFile *file = hearing->file;
    if (!slice_equals(buffer_slice(&file->verdict.list), buffer_slice(&hearing->verdict.list))) {
        file->edition = ++workspace->editions;
    }
    verdict_free(&file->verdict);
    file->verdict = hearing->verdict;
    file->verdict.problem = problem ? keep_string(&file->verdict, problem) : NULL;
    file->is_stale = false;
    table_free(&hearing->rules);
}

static bool is_known(const Workspace *workspace, const char *problem) {
    for (size_t i = 0; i < workspace->files.count; i++) {
        const char *known = workspace->files.items[i]->verdict.problem;
        if (known && strcmp(known, problem) == 0) {
            return true;
        }
    }
    return false;
}

char *check_open_file(Workspace *workspace, OpenFile *file) {
    Checker checker = {.speller = {.scope = &checker.scope}};
    scope_open(&checker.scope, workspace, file);
    hearing_of(&checker, file); // an excluded file is in no plan
    engine_run(&(Run){.plan = &checker.scope.plan,
                      .jobs = 1,
                      .user = &checker,
                      .on_batch = take_batch,
                      .on_file = take_outcome});
    const char *problem = checker.scope.problem;
    char *news = problem && !is_known(workspace, problem) ? copy_string(problem) : NULL;
    for (size_t i = 0; i < checker.hearings.count; i++) {
        pass_verdict(workspace, &checker.hearings.items[i], problem);
    }
    LIST_FREE(&checker.hearings);
    speller_free(&checker.speller);
    scope_close(&checker.scope);
    return news;
}
