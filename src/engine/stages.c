#include "engine/stages.h"

#include "base/path.h"
#include "check/cite/missing.h"
#include "check/encoding/invalid.h"
#include "check/refusal.h"
#include "engine/appearance.h"
#include "engine/checking.h"
#include "engine/filter/ignore.h"
#include "engine/recognise.h"
#include "input/locate.h"
#include "parse/damage.h"
#include "verify/verifier.h"

// A .bbl file and a thebibliography environment are printed as they are.
static bool is_printed_whole(const Target *target) {
    return (target->is_part && target->profile->from) ||
           slice_ends_folded(slice_of(target->path), ".bbl");
}

static void check_what_is_cited(Delivery *delivery, const Run *run) {
    Batch *batch = &delivery->batch;
    const Document *document = delivery->document;
    const Target *target = document->outcome.target;
    bool is_cut_down = delivery->cited && !is_printed_whole(target);
    bool is_checked_whole = is_cut_down && cited_is_read_strictly(batch);
    if (is_cut_down && !is_checked_whole) {
        delivery->left_out = cited_leave_out(delivery->cited, batch, target->is_part);
    }
    if (!run->read_only) {
        bool is_whole = document->syntax->held_whole;
        check_records(batch, target->profile, is_whole ? document->source.crew : NULL,
                      is_whole ? run->passed : NULL);
    }
    if (is_checked_whole) {
        delivery->left_out = cited_leave_out(delivery->cited, batch, target->is_part);
    }
}

void stage_check(Delivery *delivery, const Run *run) {
    Batch *batch = &delivery->batch;
    const Document *document = delivery->document;
    if (!document->syntax) {
        return;
    }
    if (batch->parse) {
        batch->parse(batch);
    }
    if (batch->is_miscut) {
        return;
    }
    const Syntax *syntax =
        document->part && batch->format ? syntax_named(batch->format->syntax) : document->syntax;
    if (syntax->skips_prose || syntax->takes_any_line) {
        refuse_hidden_damage(batch, batch->text);
    }
    if (!document->syntax->binary && batch->format) {
        check_encoding(batch, document->source.input->encoding);
    }
    check_what_is_cited(delivery, run);
    Locator locator = locator_start(batch);
    for (size_t i = 0; i < batch->records.count; i++) {
        locate_place(&locator, &batch->records.items[i]->head);
    }
    raise_refusals(batch);
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    if (a->place.span.start != b->place.span.start) {
        return a->place.span.start < b->place.span.start ? -1 : 1;
    }
    int order = strcmp(a->rule->name, b->rule->name);
    order = order ? order : strcmp(a->message, b->message);
    return order
               ? order
               : (a->place.span.end > b->place.span.end) - (a->place.span.end < b->place.span.end);
}

static void sort_findings(Batch *batch) {
    if (batch->findings.count > 1) {
        qsort((void *)batch->findings.items, batch->findings.count, sizeof(Finding *),
              compare_findings);
    }
}

static void drop_those_reported(Merger *merger, Batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < batch->findings.count; i++) {
        Finding *finding = batch->findings.items[i];
        const char *key = arena_format(&merger->arena, "%s:%zu:%s", batch->path,
                                       (size_t)finding->place.span.start, finding->message);
        TableSlot *slot = table_slot(&merger->reported, slice_of(key));
        if (!slot->value) {
            slot->value = merger;
            batch->findings.items[kept++] = finding;
        }
    }
    batch->findings.count = kept;
}

static bool deliver(Merger *merger, Batch *batch, const Target *target) {
    batch->findings.count = target->excluded ? 0 : batch->findings.count;
    if (batch->ignores.count > 0 && !target->excluded) {
        sort_findings(batch);
        apply_ignore_comments(batch, target->profile);
    }
    apply_configured_ignores(batch, target);
    if (target->shared) {
        drop_those_reported(merger, batch);
    }
    sort_findings(batch);
    Locator locator = locator_start(batch);
    for (size_t i = 0; i < batch->findings.count; i++) {
        locate_finding(&locator, batch->findings.items[i]);
        batch->findings.items[i]->around.batch = batch;
    }
    return merger->run->on_batch(merger->run->user, batch, target);
}

static void compare_with_citations(Merger *merger, Batch *batch, const Target *target) {
    CitedKeys *keys = &target->profile->cited->keys;
    Records uncited = cited_keys_find_uncited(keys, batch, NULL);
    cited_keys_compare(keys, batch, &uncited);
    LIST_FREE(&uncited);
    for (size_t i = 0; i < merger->citing.count; i++) {
        if (merger->citing.items[i]->profile->cited == target->profile->cited) {
            return;
        }
    }
    LIST_PUSH(&merger->citing, target);
}

// Of a file that several manuscripts cite from, each record belongs to the first that cites it.
static Records newly_printed(Merger *merger, const Batch *batch, const Target *target) {
    Records records = {0};
    for (size_t i = 0; i < batch->records.count; i++) {
        const char *key = arena_format(&merger->arena, "%s:%zu", target->absolute,
                                       (size_t)batch->records.items[i]->span.start);
        TableSlot *slot = table_slot(&merger->printed, slice_of(key));
        if (!slot->value && batch->records.items[i]->role == ROLE_RECORD) {
            LIST_PUSH(&records, batch->records.items[i]);
        }
        slot->value = merger;
    }
    return records;
}

static void verify(const Merger *merger, Batch *batch, const Target *target, Record *const *records,
                   size_t count) {
    if (!merger->run->read_only && target->profile->verifier && !target->excluded) {
        verify_records(target->profile->verifier, batch, records, count, target->absolute);
    }
}

static void compare_with_manuscript(Merger *merger, Cited *cited, Delivery *delivery) {
    Batch *batch = &delivery->batch;
    Outcome *outcome = &delivery->document->outcome;
    outcome->left_out += delivery->left_out.count;
    batch->may_lack_records |= delivery->left_out.count > 0;
    cited_keys_compare(&cited->keys, batch, &delivery->left_out);
    cited_explain_duplicates(cited, batch);
    if (outcome->target->is_part && !merger->run->read_only) {
        cited_report_on_part(cited, outcome->target->absolute, batch);
    }
}

// One wrong encoding spoils every accent in a file, and is one fault.
static void keep_first_encoding_fault(Document *document, Batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < batch->findings.count; i++) {
        Finding *finding = batch->findings.items[i];
        bool is_encoding = finding->rule == &RULES[RULE_ENCODING_INVALID];
        if (!is_encoding || !document->reported_encoding) {
            batch->findings.items[kept++] = finding;
        }
        document->reported_encoding |= is_encoding;
    }
    batch->findings.count = kept;
}

static char *why_no_records(const Document *document) {
    const char *appearance = document->outcome.appearance;
    const Format *format = document->source.format;
    bool was_chosen = document->outcome.target->profile->from || document->syntax->skips_prose;
    return format_string("it holds no records (read as %s)%s%s", format->name,
                         appearance && was_chosen ? "; it seems to be " : "",
                         appearance && was_chosen ? appearance : "");
}

static void finish_document(Document *document, const Run *run) {
    Outcome *outcome = &document->outcome;
    char *unread = document->read_failure ? NULL : unread_message(&document->unread);
    bool is_explained = document->read_failure || unread || document->unread.showed_error;
    if (document->syntax && outcome->records == 0 && !document->may_lack_records && !is_explained) {
        document->read_failure = why_no_records(document);
    }
    outcome->format = document->source.format;
    outcome->failure = document->read_failure;
    outcome->unread = unread;
    outcome->partly_read = document->unread.parts > 0;
    outcome->compressed = document->source.input->compressed;
    outcome->encoding = document->source.input->encoding;
    outcome->rewritable = document->syntax && document->syntax->editing && !outcome->compressed;
    run->on_file(run->user, outcome);
    free(unread);
    job_close_document(document);
}

static bool merge_records(Merger *merger, Job *job, Delivery *delivery) {
    Document *document = delivery->document;
    Batch *batch = &delivery->batch;
    const Target *target = document->outcome.target;
    bool checking = !merger->run->read_only;
    if (document->stands_alone && !document->has_batches) {
        job_start_afresh(job);
    }
    for (size_t i = 0; i < batch->records.count; i++) {
        const Record *record = batch->records.items[i];
        document->outcome.records += record->role == ROLE_RECORD;
        if (checking) {
            earlier_records_add(job->earlier_records, &(Context){batch, record});
            own_identifiers_add(&job->own_identifiers, &(Context){batch, record});
            journals_add(&job->journals, &(Context){batch, record});
        }
    }
    if (job->cited) {
        compare_with_manuscript(merger, job->cited, delivery);
    }
    if (target->shared && (target->was_cut_down || (target->manuscript && !target->repeated))) {
        Records printed = newly_printed(merger, batch, target);
        document->outcome.newly_printed += printed.count;
        verify(merger, batch, target, printed.items, printed.count);
        LIST_FREE(&printed);
    } else if (!target->repeated) {
        verify(merger, batch, target, batch->records.items, batch->records.count);
    }
    if (checking && target->profile->cited && !merger->run->is_trial) {
        compare_with_citations(merger, batch, target);
    }
    for (size_t i = 0; i < batch->findings.count; i++) {
        document->outcome.syntax_errors +=
            batch->findings.items[i]->rule == &RULES[RULE_SYNTAX_ERROR];
    }
    keep_first_encoding_fault(document, batch);
    bool wanted = deliver(merger, batch, target);
    unread_add(&document->unread, batch, target->profile->fail_on);
    document->may_lack_records |= batch->may_lack_records;
    if (!document->has_batches && batch->records.count == 0) {
        document->outcome.appearance = appearance_of(batch->text);
        document->may_lack_records |=
            batch->format && is_last_page(target->profile->recogniser, batch->format, batch->text);
    }
    document->has_batches = true;
    return wanted;
}

bool stage_merge(Merger *merger, Job *job, Delivery *delivery) {
    Document *document = delivery->document;
    Batch *batch = &delivery->batch;
    bool wanted = true;
    // Batches that were read ahead of a refusal are dropped, so that --jobs changes nothing.
    if (!document->read_failure) {
        wanted = !document->syntax || merge_records(merger, job, delivery);
        document->read_failure = batch->failure ? copy_string(batch->failure) : NULL;
    }
    LIST_FREE(&delivery->left_out);
    if (job->cited && document->read_failure) {
        job->cited->keys.lacks_entries = true;
    }
    if (delivery->last) {
        finish_document(document, merger->run);
    }
    return wanted;
}

// For findings in a file that is no citation data: a document that cites, or the configuration.
static void deliver_aside(Merger *merger, Batch *batch, const Profile *profile) {
    if (batch->findings.count > 0) {
        Target target = {.path = batch->path,
                         .file = batch->path,
                         .absolute = path_absolute(&batch->arena, batch->path),
                         .profile = profile};
        const MemoryFile *given =
            memory_files_find(merger->run->plan->project->choices->memory_files, target.absolute);
        target.is_text = given && given->is_unsaved;
        deliver(merger, batch, &target);
    }
    batch_reset(batch);
    batch->settings = &profile->settings;
}

static void report_in_document(Merger *merger, Batch *batch, const Profile *profile,
                               const Manuscript *document) {
    for (size_t i = 0; i < document->parts.count; i++) {
        const ManuscriptPart *part = document->parts.items[i];
        batch->path = part->file.path;
        batch->text = part->source.text;
        batch->start = part->source.start;
        batch->origin = part->source.origin;
        report_missing_keys(&profile->cited->keys, document, part, AT_FIRST_CITATION, batch);
        deliver_aside(merger, batch, profile);
    }
}

static void report_loose_ends(Merger *merger) {
    Batch batch = {0};
    for (size_t i = 0; i < merger->citing.count; i++) {
        const Profile *profile = merger->citing.items[i]->profile;
        batch.settings = &profile->settings;
        for (size_t j = 0; j < profile->cited->manuscripts.count; j++) {
            report_in_document(merger, &batch, profile, profile->cited->manuscripts.items[j]);
        }
    }
    const Project *project = merger->run->plan->project;
    for (size_t i = 0; i < project->profiles.count; i++) {
        const Profile *profile = project->profiles.items[i];
        batch.settings = &profile->settings;
        if (profile->config) {
            report_unused_ignores(&batch, profile);
            deliver_aside(merger, &batch, profile);
        }
    }
    batch_free(&batch);
}

void stage_finish(Merger *merger, bool completed) {
    if (completed && !merger->run->read_only && !merger->run->is_trial) {
        report_loose_ends(merger);
    }
    table_free(&merger->reported);
    table_free(&merger->printed);
    LIST_FREE(&merger->citing);
    arena_free(&merger->arena);
}
