#include "verify/inquiry.h"

#include "check/work/match.h"
#include "works/search_keys.h"

bool entry_is_of(const Entry *entry, const Work *cited) {
    Candidate candidate = entry->candidate;
    candidate.only_confirms = false;
    return lookup_is_settled(cited, &(Lookup){.candidates = &candidate, .count = 1});
}

const Entry *inquiry_match(const Inquiry *inquiry) {
    for (size_t i = 0; i < inquiry->entries.count; i++) {
        const Entry *entry = &inquiry->entries.items[i];
        if (!entry->candidate.only_confirms && entry_is_of(entry, inquiry->cited)) {
            return entry;
        }
    }
    return NULL;
}

bool entry_may_be(const Entry *entry, const Work *cited) {
    WordPool pool = {0};
    bool may_be = match_candidate(cited, &entry->candidate, true, &pool).kind == MATCH_WORK;
    word_pool_free(&pool);
    return may_be;
}

const Entry *entry_that(const Entries *entries, EntryTest *test, const Work *cited) {
    for (size_t i = 0; i < entries->count; i++) {
        if (test(&entries->items[i], cited)) {
            return &entries->items[i];
        }
    }
    return NULL;
}

const Work *inquiry_found_work(const Inquiry *inquiry) {
    const Entry *found = inquiry_match(inquiry);
    found = found ? found : entry_that(&inquiry->entries, entry_may_be, inquiry->cited);
    return found ? found->candidate.work : NULL;
}

bool inquiry_can_be_searched(const Inquiry *inquiry) {
    const Work *cited = inquiry->cited;
    return work_has(cited, PART_TITLE) || work_has(cited, PART_DOI) ||
           work_has(cited, PART_ARXIV) || work_has(cited, PART_PMID);
}

bool inquiry_expects_record(const Inquiry *inquiry) {
    const Work *cited = inquiry->cited;
    return (cited->kind == KIND_ARTICLE || cited->kind == KIND_PAPER ||
            cited->kind == KIND_UNKNOWN) &&
           work_has(cited, PART_TITLE) && work_has(cited, PART_CONTAINER) && cited->year > 0 &&
           !inquiry->is_submission && !inquiry->is_incomplete;
}

typedef struct {
    uint64_t keys[SEARCH_KEY_COUNT];
} Keys;

// By the surest key that both have. Equal titles count only with the same first author, since a
// notice and a republication often repeat the title.
static bool are_one_work(const Keys *a, const Keys *b) {
    static const SearchKey IDENTIFIERS[] = {BY_DOI, BY_PMID};
    for (size_t i = 0; i < COUNT(IDENTIFIERS); i++) {
        if (a->keys[IDENTIFIERS[i]] && b->keys[IDENTIFIERS[i]]) {
            return a->keys[IDENTIFIERS[i]] == b->keys[IDENTIFIERS[i]];
        }
    }
    return a == b ||
           (a->keys[BY_TITLE_START] && a->keys[BY_WHOLE_TITLE] == b->keys[BY_WHOLE_TITLE] &&
            a->keys[BY_TITLE_START] == b->keys[BY_TITLE_START]);
}

// Gives the candidate the gravest notice about its work that no reinstatement has followed.
static void weigh_notices(const Entries *entries, const Keys *keys, size_t index,
                          Candidate *candidate) {
    uint32_t reinstated = 0;
    for (size_t i = 0; i < entries->count; i++) {
        if (entries->items[i].reinstated > reinstated && are_one_work(&keys[i], &keys[index])) {
            reinstated = entries->items[i].reinstated;
        }
    }
    candidate->notice = NOTICE_NONE;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = &entries->items[i];
        if (entry->candidate.notice > candidate->notice && are_one_work(&keys[i], &keys[index]) &&
            (reinstated == 0 || entry->noticed > reinstated)) {
            candidate->notice = entry->candidate.notice;
            candidate->notice_link = entry->candidate.notice_link;
            candidate->notice_source = entry->candidate.source;
        }
    }
}

Lookup inquiry_conclude(const Inquiry *inquiry) {
    const Entries *entries = &inquiry->entries;
    Candidate *candidates = ARENA_NEW(inquiry->arena, Candidate, entries->count);
    bool has_notices = false;
    for (size_t i = 0; i < entries->count; i++) {
        candidates[i] = entries->items[i].candidate;
        has_notices |= candidates[i].notice != NOTICE_NONE;
    }
    if (has_notices) {
        Keys *keys = ARENA_NEW(inquiry->arena, Keys, entries->count);
        Buffer scratch = {0};
        for (size_t i = 0; i < entries->count; i++) {
            work_search_keys(candidates[i].work, &scratch, keys[i].keys);
        }
        buffer_free(&scratch);
        for (size_t i = 0; i < entries->count; i++) {
            weigh_notices(entries, keys, i, &candidates[i]);
        }
    }
    Lookup lookup = {.candidates = candidates,
                     .count = entries->count,
                     .covered_by = inquiry->is_incomplete ? NULL : inquiry->covered_by};
    memcpy((void *)lookup.denied_by, (const void *)inquiry->denied_by, sizeof lookup.denied_by);
    return lookup;
}

void inquiry_free(Inquiry *inquiry) {
    LIST_FREE(&inquiry->entries);
}
