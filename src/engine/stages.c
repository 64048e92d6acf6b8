#include "engine/stages.h"

#include "base/utf8.h"
#include "check/run.h"
#include "input/locate.h"

static const Record *record_around(const Batch *batch, Span span) {
    for (size_t i = 0; i < batch->records.count; i++) {
        if (span_contains(batch->records.items[i]->span, span)) {
            return batch->records.items[i];
        }
    }
    return NULL;
}

static void check_encoding(Batch *batch, const char *encoding) {
    size_t at = utf8_find_invalid(batch->text);
    if (at == NOT_FOUND) {
        return;
    }
    Span span = {batch->start + at, batch->start + at + 1};
    Context context = {batch, record_around(batch, span)};
    if (encoding) {
        report_span(&context, RULE_ENCODING_INVALID, NULL, span,
                    "the bytes here are not %s; name the file's encoding with --encoding",
                    encoding);
    } else {
        report_span(&context, RULE_ENCODING_INVALID, NULL, span,
                    "byte 0x%02X is not UTF-8; save the file as UTF-8, or name its encoding, as in "
                    "--encoding windows-1252",
                    (unsigned char)batch->text.data[at]);
    }
}

void stage_check(Delivery *delivery) {
    Batch *batch = &delivery->batch;
    const Document *document = delivery->document;
    if (!document->syntax) {
        return;
    }
    if (batch->parse) {
        batch->parse(batch);
    }
    if (!document->syntax->binary) {
        check_encoding(batch, document->source.input->encoding);
    }
    Locator locator = locator_start(batch);
    for (size_t i = 0; i < batch->records.count; i++) {
        Record *record = batch->records.items[i];
        check_record(batch, record);
        duplicates_prepare(batch, record);
        locate_place(&locator, &record->head);
    }
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = *(Finding *const *)left;
    const Finding *b = *(Finding *const *)right;
    if (a->place.span.start != b->place.span.start) {
        return a->place.span.start < b->place.span.start ? -1 : 1;
    }
    int order = strcmp(a->rule->name, b->rule->name);
    return order ? order : strcmp(a->message, b->message);
}

bool stage_deliver(Batch *batch, const Target *target, const Run *run) {
    if (batch->findings.count > 1) {
        qsort(batch->findings.items, batch->findings.count, sizeof(Finding *), compare_findings);
    }
    Locator locator = locator_start(batch);
    for (size_t i = 0; i < batch->findings.count; i++) {
        locate_finding(&locator, batch->findings.items[i]);
    }
    return run->on_batch(run->user, batch, target);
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

static void finish_document(Document *document, const Run *run) {
    Outcome *outcome = &document->outcome;
    const Format *format = document->source.format;
    bool is_empty = format && outcome->records == 0 && !format_has(format, HABIT_MAY_BE_EMPTY);
    outcome->failure = document->read_failure;
    if (is_empty && !outcome->failure && outcome->target->trust == NAMED_BY_USER) {
        outcome->failure = document->read_failure =
            format_string("it holds no records (read as %s)", format->name);
    }
    outcome->format = is_empty && !outcome->failure ? NULL : format;
    outcome->compressed = document->source.input->compressed;
    outcome->encoding = document->source.input->encoding;
    outcome->rewritable = document->syntax && document->syntax->editing;
    run->on_file(run->user, outcome);
    job_close_document(document);
}

static bool merge_records(Job *job, Document *document, Batch *batch, const Run *run) {
    for (size_t i = 0; i < batch->records.count; i++) {
        const Record *record = batch->records.items[i];
        document->outcome.records += record->role == ROLE_RECORD;
        seen_add(job->seen, &(Context){batch, record});
    }
    document->outcome.bytes += batch->text.size;
    keep_first_encoding_fault(document, batch);
    return stage_deliver(batch, document->outcome.target, run);
}

bool stage_merge(Job *job, Delivery *delivery, const Run *run) {
    Document *document = delivery->document;
    Batch *batch = &delivery->batch;
    bool wanted = true;
    // Batches that were read ahead of a refusal are dropped, so that --jobs changes nothing.
    if (!document->read_failure) {
        wanted = !document->syntax || merge_records(job, document, batch, run);
        document->read_failure = batch->failure ? copy_string(batch->failure) : NULL;
    }
    if (delivery->last) {
        finish_document(document, run);
    }
    return wanted;
}
