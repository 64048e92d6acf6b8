#include "engine/cited.h"

#include "check/cite/missing.h"
#include "input/locate.h"

Cited *cited_new(void) {
    return allocate_zeroed(1, sizeof(Cited));
}

const Manuscript *cited_add(Cited *cited, const char *path, const MemoryFiles *memory,
                            const char *encoding) {
    Manuscript *manuscript = manuscript_load(path, memory, encoding);
    LIST_PUSH(&cited->manuscripts, manuscript);
    cited_keys_add(&cited->keys, manuscript);
    return manuscript;
}

bool cited_holds(const Cited *cited, const char *resolved) {
    for (size_t i = 0; i < cited->manuscripts.count; i++) {
        if (manuscript_holds(cited->manuscripts.items[i], resolved)) {
            return true;
        }
    }
    return false;
}

static bool is_in_any(const Records *records, Span span) {
    size_t low = 0;
    for (size_t high = records->count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (records->items[middle]->span.end <= span.start) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < records->count && records->items[low]->span.start <= span.start;
}

bool cited_is_read_strictly(const Batch *batch) {
    const char *format = batch->settings->consumer->strict_format;
    return format && batch->format && strcmp(format, batch->format->name) == 0;
}

// Every program parses the whole file, so a fault in its syntax counts wherever it is.
static bool counts_anywhere(const Batch *batch, const Finding *finding) {
    const Consumer *consumer = batch->settings->consumer;
    return finding->rule == &RULES[RULE_SYNTAX_ERROR] ||
           finding->rule == &RULES[RULE_ENCODING_INVALID] ||
           (consumer->reads_all && finding->rule == &RULES[RULE_MACRO_UNDEFINED]) ||
           (cited_is_read_strictly(batch) && !finding->is_tolerated &&
            consumer_refuses_for(consumer, finding->rule));
}

static void drop_findings_in(const Records *left_out, Batch *batch) {
    size_t kept = 0;
    for (size_t i = 0; i < batch->findings.count; i++) {
        Finding *finding = batch->findings.items[i];
        if (counts_anywhere(batch, finding) || !is_in_any(left_out, finding->place.span)) {
            batch->findings.items[kept++] = finding;
        }
    }
    batch->findings.count = kept;
}

Records cited_leave_out(const Cited *cited, Batch *batch, bool is_inner) {
    Records left_out =
        cited_keys_find_uncited(&cited->keys, batch, is_inner ? NULL : &cited->keys.overridden);
    size_t kept = 0;
    for (size_t i = 0, next = 0; i < batch->records.count; i++) {
        if (next < left_out.count && batch->records.items[i] == left_out.items[next]) {
            next++;
        } else {
            batch->records.items[kept++] = batch->records.items[i];
        }
    }
    batch->records.count = kept;
    drop_findings_in(&left_out, batch);
    return left_out;
}

static bool starts_in(const Batch *batch, Span span) {
    return span.start >= batch->start && span.start <= batch->start + batch->text.size;
}

static void report_faults(const Manuscript *manuscript, const ManuscriptPart *part, Batch *batch) {
    Context context = {batch, NULL};
    for (size_t i = 0; i < manuscript->gaps.count; i++) {
        const Gap *gap = &manuscript->gaps.items[i];
        if (gap->part == part && gap->kind == GAP_SYNTAX && starts_in(batch, gap->span)) {
            Finding *finding =
                report_span(&context, RULE_SYNTAX_ERROR, NULL, gap->span,
                            "the YAML cannot be read: %.*s", SLICE_PRINTF(gap->name));
            note_unread(batch, finding, gap->span);
        }
    }
}

void cited_report_on_part(Cited *cited, const char *absolute, Batch *batch) {
    const Manuscript *manuscript = cited->manuscripts.items[0];
    const ManuscriptPart *part = manuscript_part(manuscript, absolute);
    if (part) {
        report_faults(manuscript, part, batch);
        report_missing_files(manuscript, part, batch);
        report_missing_keys(&cited->keys, manuscript, part, AT_EACH_CITATION, batch);
    }
}

void cited_explain_duplicates(const Cited *cited, Batch *batch) {
    for (size_t i = 0; i < batch->findings.count; i++) {
        Finding *finding = batch->findings.items[i];
        if (finding->rule != &RULES[RULE_DUPLICATE_RECORD] &&
            finding->rule != &RULES[RULE_DUPLICATE_DOI]) {
            continue;
        }
        finding->message = arena_format(&batch->arena, "%s; both are cited, so both are printed",
                                        finding->message);
        const Citation *citation = cited_keys_citation_of(&cited->keys, finding->record);
        if (citation) {
            Place place = {.span = citation->span};
            Locator locator = locator_start(&citation->part->source);
            locate_place(&locator, &place);
            relate_place(&(Context){batch, NULL}, finding, place, "this one is cited here");
        }
    }
}

void cited_free(Cited *cited) {
    if (!cited) {
        return;
    }
    for (size_t i = 0; i < cited->manuscripts.count; i++) {
        manuscript_free(cited->manuscripts.items[i]);
    }
    LIST_FREE(&cited->manuscripts);
    cited_keys_free(&cited->keys);
    free(cited);
}
