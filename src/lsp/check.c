#include "lsp/check.h"

#include "lsp/diagnostic.h"

// The result that is being made for one of the scope's open files.
typedef struct {
    OpenFile *file;
    CheckResult result;
    Table rules;    // for rule_keep
    bool is_binary; // the buffer holds gzip or UTF-16, so spans are not places in it
} PendingResult;

typedef struct {
    Scope scope;
    DiagnosticWriter writer;
    LIST(PendingResult) pending;
} Checking;

static PendingResult *pending_for(Checking *checking, OpenFile *file) {
    for (size_t i = 0; i < checking->pending.count; i++) {
        if (checking->pending.items[i].file == file) {
            return &checking->pending.items[i];
        }
    }
    LIST_PUSH(&checking->pending, (PendingResult){.file = file});
    return &LIST_LAST(&checking->pending);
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
                 batch->format && strcmp(batch->format->syntax, "bibtex") == 0 &&
                 finding->rule != &RULES[RULE_IGNORE_UNUSED];
    return found ? batch->records.items[low]->span.start : NOT_FOUND;
}

// Returns where the item starts.
static size_t begin_item(Buffer *list) {
    buffer_add_string(list, list->size > 0 ? "," : "");
    return list->size;
}

static void keep_finding(Checking *checking, PendingResult *pending, const Batch *batch,
                         const Finding *finding) {
    CheckResult *result = &pending->result;
    size_t start = begin_item(&result->list);
    diagnostic_write(&checking->writer, pending->file, finding, &result->list);
    Diagnostic diagnostic = {
        .rule = rule_keep(finding->rule, &pending->rules, &result->arena),
        .span = finding->place.span,
        .json = arena_copy(&result->arena, slice_from(buffer_slice(&result->list), start)),
        .fix = finding->fix ? finding_copy(finding, &result->arena)->fix : NULL,
        .entry_start = entry_start(batch, finding),
    };
    LIST_PUSH(&result->diagnostics, diagnostic);
}

// What will stop the build or be printed twice matters to whoever writes the text.
static bool concerns_author(const Finding *finding) {
    return finding->record.size > 0 &&
           (finding->level == LEVEL_ERROR || finding->rule == &RULES[RULE_DUPLICATE_RECORD] ||
            finding->rule == &RULES[RULE_DUPLICATE_DOI]);
}

// Shows a finding in an entry at the entry's first citation in each open file.
static void show_at_citations(Checking *checking, const Manuscript *manuscript,
                              const Finding *finding) {
    const ManuscriptPart *last = NULL;
    for (size_t i = 0; i < manuscript->citations.count; i++) {
        const Citation *citation = manuscript->citations.items[i];
        if (citation->part == last || !slice_equals_folded(citation->key, finding->record)) {
            continue;
        }
        last = citation->part;
        OpenFile *file =
            scope_file_of(&checking->scope, &(Target){.absolute = last->file.absolute});
        if (file) {
            Finding moved = *finding;
            moved.related = &(Related){finding->place, "the entry is here", finding->related};
            moved.place = (Place){.span = citation->span};
            moved.fix = NULL;
            keep_finding(checking, pending_for(checking, file), &(Batch){0}, &moved);
        }
    }
}

// The open file whose whole result this check gives, or NULL. A manuscript's check sees only part
// of a bibliography, and a bibliography's only part of what is wrong in a document that cites it.
static OpenFile *file_checked(const Checking *checking, const Target *target, bool has_format) {
    OpenFile *file = target->is_text ? scope_file_of(&checking->scope, target) : NULL;
    bool is_whole = target->manuscript ? target->is_part : has_format;
    return is_whole || file == checking->scope.file ? file : NULL;
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    Checking *checking = user;
    for (size_t i = 0; target->manuscript && !target->is_part && i < batch->findings.count; i++) {
        if (concerns_author(batch->findings.items[i])) {
            show_at_citations(checking, target->manuscript, batch->findings.items[i]);
        }
    }
    OpenFile *file = file_checked(checking, target, batch->format != NULL);
    if (!file) {
        return true;
    }
    PendingResult *pending = pending_for(checking, file);
    for (size_t i = 0; i < batch->findings.count; i++) {
        keep_finding(checking, pending, batch, batch->findings.items[i]);
    }
    if (batch->failure && !target->repeated && !target->excluded) {
        begin_item(&pending->result.list);
        diagnostic_write_unread(batch->failure, &pending->result.list);
    }
    return true;
}

// An open file of no known format is simply not ours. A member on disk that cannot be read explains
// why its macros and keys are missing.
static void take_outcome(void *user, const Outcome *outcome) {
    Checking *checking = user;
    Scope *scope = &checking->scope;
    OpenFile *file = file_checked(checking, outcome->target, true);
    if (file) {
        PendingResult *pending = pending_for(checking, file);
        if (outcome->unread && !outcome->target->excluded) {
            begin_item(&pending->result.list);
            diagnostic_write_unread(outcome->unread, &pending->result.list);
        }
        pending->is_binary = outcome->compressed || outcome->encoding;
    } else if (outcome->failure && !scope->problem) {
        scope->problem = format_string("%s: %s", outcome->target->path, outcome->failure);
    }
}

static void store_result(Workspace *workspace, PendingResult *pending, const char *problem) {
    OpenFile *file = pending->file;
    if (pending->is_binary) {
        check_result_free(&pending->result);
    }
    if (!slice_equals(buffer_slice(&file->result.list), buffer_slice(&pending->result.list))) {
        file->edition = ++workspace->editions;
    }
    check_result_free(&file->result);
    file->result = pending->result;
    file->result.problem = problem ? arena_copy(&file->result.arena, slice_of(problem)).data : NULL;
    file->is_stale = false;
    table_free(&pending->rules);
}

static bool is_known(const Workspace *workspace, const char *problem) {
    for (size_t i = 0; i < workspace->files.count; i++) {
        const char *known = workspace->files.items[i]->result.problem;
        if (known && strcmp(known, problem) == 0) {
            return true;
        }
    }
    return false;
}

char *check_open_file(Workspace *workspace, OpenFile *file) {
    Checking checking = {.writer = {.scope = &checking.scope}};
    scope_open(&checking.scope, workspace, file,
               (Listener){.user = &checking,
                          .on_batch = take_batch,
                          .on_file = take_outcome,
                          .on_problem = scope_ignore_problem});
    pending_for(&checking, file); // an excluded file is in no plan
    checker_run(&checking.scope.checker);
    const char *problem = checking.scope.problem;
    char *news = problem && !is_known(workspace, problem) ? copy_string(problem) : NULL;
    for (size_t i = 0; i < checking.pending.count; i++) {
        checking.pending.items[i].result.follows_others = scope_has_documents(&checking.scope);
        store_result(workspace, &checking.pending.items[i], problem);
    }
    LIST_FREE(&checking.pending);
    diagnostic_writer_free(&checking.writer);
    scope_close(&checking.scope);
    return news;
}
