#include "verify/verifier.h"

#include "input/locate.h"

// Enough to fill the registries' largest requests, and few enough to bound the memory.
enum { MOST_AT_ONCE = 600 };

typedef struct {
    const Verifier *verifier;
    Batch *batch;
    const char *own_file;
    Locator locator;
    LIST(Inquiry) inquiries;
    Arena arena;
} Round;

static void search_indexes(Round *round, Inquiry *inquiry, const Work *work, SearchDepth depth) {
    for (size_t i = 0; i < round->verifier->indexes.count; i++) {
        index_search(round->verifier->indexes.items[i], work, depth, round->own_file, inquiry);
    }
}

static void find_in_indexes(Round *round, Inquiry *inquiry) {
    search_indexes(round, inquiry, inquiry->cited,
                   inquiry->is_submission ? SEARCH_IDENTIFIERS : SEARCH_SURE);
    if (inquiry->is_submission || inquiry_match(inquiry)) {
        return;
    }
    search_indexes(round, inquiry, inquiry->cited, SEARCH_LOOSE);
    const Verifier *verifier = round->verifier;
    bool is_missed = inquiry_expects_record(inquiry) && !inquiry_match(inquiry);
    for (size_t i = 0; i < verifier->indexes.count && is_missed && !inquiry->covered_by; i++) {
        inquiry->covered_by = index_covering(verifier->indexes.items[i], inquiry, round->own_file);
    }
}

// One source may give the DOI that the citation lacks, and another the retraction of that DOI.
static void find_notices(Round *round, Inquiry *inquiry) {
    const Entry *match = inquiry_match(inquiry);
    if (match) {
        search_indexes(round, inquiry, match->candidate.work, SEARCH_NOTICES);
    }
}

static void note_unchecked(Round *round, const Inquiry *inquiry) {
    const Record *record = inquiry->cited->record;
    Unverified unverified = {.record = record, .place = record->head};
    locate_place(&round->locator, &unverified.place);
    unverified.reason = inquiry->why_unchecked ? inquiry->why_unchecked
                        : inquiry_can_be_searched(inquiry)
                            ? "no source has it"
                            : "it has neither an identifier nor a title";
    LIST_PUSH(&round->batch->verified.unchecked, unverified);
}

static void report(Round *round, const Inquiry *inquiry) {
    Lookup lookup = inquiry_conclude(inquiry);
    Verified *verified = &round->batch->verified;
    CitationStatus status =
        report_lookup(&(Context){round->batch, inquiry->cited->record}, &lookup);
    verified->confirmed += status == CITATION_CONFIRMED;
    verified->differing += status == CITATION_DIFFERS;
    if (status == CITATION_UNCHECKED && !inquiry->is_submission) {
        note_unchecked(round, inquiry);
    }
}

static void finish_round(Round *round) {
    for (size_t i = 0; i < round->inquiries.count; i++) {
        find_in_indexes(round, &round->inquiries.items[i]);
    }
    for (size_t i = 0; i < round->inquiries.count; i++) {
        Inquiry *inquiry = &round->inquiries.items[i];
        find_notices(round, inquiry);
        report(round, inquiry);
        inquiry_free(inquiry);
    }
    round->inquiries.count = 0;
    arena_reset(&round->arena);
}

static void add_inquiry(Round *round, const Record *record) {
    if ((record->role == ROLE_RECORD || record->role == ROLE_REFERENCE) && !record->stub) {
        LIST_PUSH(&round->inquiries,
                  (Inquiry){.cited = work_of(round->batch, record),
                            .arena = &round->arena,
                            .is_submission = record->role == ROLE_RECORD &&
                                             format_has(record->format, HABIT_SUBMITTED)});
    }
    if (round->inquiries.count == MOST_AT_ONCE) {
        finish_round(round);
    }
    EACH_CHILD (child, record) {
        add_inquiry(round, child);
    }
}

void verify_batch(const Verifier *verifier, Batch *batch, const char *own_file) {
    Round round = {.verifier = verifier,
                   .batch = batch,
                   .own_file = own_file,
                   .locator = locator_start(batch)};
    for (size_t i = 0; i < batch->records.count; i++) {
        add_inquiry(&round, batch->records.items[i]);
    }
    finish_round(&round);
    LIST_FREE(&round.inquiries);
    arena_free(&round.arena);
}
