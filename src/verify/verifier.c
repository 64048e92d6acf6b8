#include "verify/verifier.h"

#include "input/locate.h"
#include "verify/online/search.h"

// Enough to fill the registries' largest requests, and few enough to bound the memory.
enum { MOST_AT_ONCE = 600 };

typedef struct {
    const Verifier *verifier;
    Inquiry *inquiries;
    size_t count;
    const char *own_file;
} Round;

static void search_indexes(const Round *round, Inquiry *inquiry, const Work *work,
                           SearchDepth depth) {
    for (size_t i = 0; i < round->verifier->indexes.count; i++) {
        index_search(round->verifier->indexes.items[i], work, depth, round->own_file, inquiry);
    }
}

static void find_in_indexes(const Round *round, Inquiry *inquiry) {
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

static const Work *cited_work(const Inquiry *inquiry) {
    return inquiry->cited;
}

static void ask_by_identifiers(const Round *round, const Work *(*work_for)(const Inquiry *)) {
    Registries *registries = round->verifier->registries;
    const Work **works = allocate_zeroed(round->count + 1, sizeof(Work *));
    Wanted wanted = {0};
    for (size_t i = 0; i < round->count; i++) {
        works[i] = work_for(&round->inquiries[i]);
        if (works[i]) {
            wanted_add(&wanted, works[i]);
        }
    }
    identifiers_fetch(registries, &wanted);
    for (size_t i = 0; i < round->count; i++) {
        if (works[i]) {
            identifiers_answer(registries, works[i], &round->inquiries[i]);
        }
    }
    free((void *)works);
}

static void find_in_registries(const Round *round) {
    ask_by_identifiers(round, cited_work);
    for (size_t i = 0; i < round->count; i++) {
        Inquiry *inquiry = &round->inquiries[i];
        // With its identifier's own record out of reach, a search would offer only namesakes.
        if (!inquiry->is_submission && !inquiry->why_unchecked &&
            !entry_that(&inquiry->entries, entry_is_of, inquiry->cited)) {
            search_registries(round->verifier->registries, inquiry);
        }
    }
    ask_by_identifiers(round, inquiry_found_work);
}

// One source may give the DOI that the citation lacks, and another the retraction of that DOI. So
// both kinds are asked about the work that was found, too.
void verify_inquiries(const Verifier *verifier, Inquiry *inquiries, size_t count,
                      const char *own_file) {
    Round round = {verifier, inquiries, count, own_file};
    for (size_t i = 0; i < count && verifier->indexes.count > 0; i++) {
        find_in_indexes(&round, &inquiries[i]);
    }
    if (verifier->registries) {
        find_in_registries(&round);
    }
    for (size_t i = 0; i < count && verifier->indexes.count > 0; i++) {
        const Work *found = inquiry_found_work(&inquiries[i]);
        if (found) {
            search_indexes(&round, &inquiries[i], found, SEARCH_NOTICES);
        }
    }
}

typedef LIST(const Record *) Citations;

static void add_citations(const Record *record, Citations *citations) {
    if ((record->role == ROLE_RECORD || record->role == ROLE_REFERENCE) && !record->stub) {
        LIST_PUSH(citations, record);
    }
    EACH_CHILD (child, record) {
        add_citations(child, citations);
    }
}

static Citations citations_in(Record *const *records, size_t count) {
    Citations citations = {0};
    for (size_t i = 0; i < count; i++) {
        add_citations(records[i], &citations);
    }
    return citations;
}

void verify_foresee(Batch *batch, Wanted *wanted) {
    Citations citations = citations_in(batch->records.items, batch->records.count);
    for (size_t i = 0; i < citations.count; i++) {
        wanted_add(wanted, work_of(batch, citations.items[i]));
    }
    LIST_FREE(&citations);
}

static Inquiry inquiry_about(Batch *batch, const Record *record, Arena *arena) {
    return (Inquiry){.cited = work_of(batch, record),
                     .arena = arena,
                     .is_submission = record->role == ROLE_RECORD &&
                                      format_has(record->format, HABIT_SUBMITTED)};
}

static const char *why_unchecked(const Inquiry *inquiry) {
    return inquiry->why_unchecked              ? inquiry->why_unchecked
           : !inquiry_can_be_searched(inquiry) ? "it has neither an identifier nor a title"
           : inquiry_found_work(inquiry)
               ? "nothing shows that the work that was found is the cited one"
               : "no source has it";
}

static void report(Batch *batch, const Inquiry *inquiry, Locator *locator) {
    const Record *record = inquiry->cited->record;
    Lookup lookup = inquiry_conclude(inquiry);
    CitationStatus status = report_lookup(&(Context){batch, record}, &lookup);
    batch->verified.confirmed += status == CITATION_CONFIRMED;
    batch->verified.differing += status == CITATION_DIFFERS;
    if (status == CITATION_UNCHECKED && !inquiry->is_submission) {
        Unverified unverified = {record, record->head, why_unchecked(inquiry)};
        locate_place(locator, &unverified.place);
        LIST_PUSH(&batch->verified.unchecked, unverified);
    }
}

static void ask_and_report(const Verifier *verifier, Batch *batch, Citations citations,
                           const char *own_file) {
    Arena arena = {0};
    Locator locator = locator_start(batch);
    for (size_t first = 0; first < citations.count; first += MOST_AT_ONCE) {
        size_t count = smaller(citations.count - first, MOST_AT_ONCE);
        Inquiry *inquiries = ARENA_NEW(&arena, Inquiry, count);
        for (size_t i = 0; i < count; i++) {
            inquiries[i] = inquiry_about(batch, citations.items[first + i], &arena);
        }
        verify_inquiries(verifier, inquiries, count, own_file);
        for (size_t i = 0; i < count; i++) {
            report(batch, &inquiries[i], &locator);
            inquiry_free(&inquiries[i]);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

void verify_records(const Verifier *verifier, Batch *batch, Record *const *records, size_t count,
                    const char *own_file) {
    Citations citations = citations_in(records, count);
    if (verifier->memo) {
        MemoPage *page = memo_page(verifier->memo, own_file, verifier->against);
        for (size_t i = 0; i < citations.count; i++) {
            Inquiry inquiry = inquiry_about(batch, citations.items[i], NULL);
            memo_report(verifier->memo, page, batch, &inquiry);
        }
    } else {
        ask_and_report(verifier, batch, citations, own_file);
    }
    LIST_FREE(&citations);
}
