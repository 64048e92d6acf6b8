// All that the sources have said so far about one cited work.
// The caller owns an Inquiry; the work, the arena and what the entries point to are borrowed.
#pragma once

#include "verify/entry.h"

typedef struct {
    const Work *cited;
    Arena *arena;
    // The record describes a work that its owner may be about to publish. It is looked up by its
    // identifiers alone, and it is no fault if they are unknown.
    bool is_submission;

    Entries entries;
    const char *denied_by[PART_COUNT]; // as in a Lookup
    const char *covered_by;
    bool is_incomplete;        // some source may have more, so absence is not certain
    const char *why_unchecked; // if nothing is found, a reason other than that no source has it
} Inquiry;

typedef bool EntryTest(const Entry *entry, const Work *cited);

// Whether the entry is the cited work, perhaps with a difference, so that the search can end.
EntryTest entry_is_of;
// Whether it would be taken for the cited work if no better one were found.
EntryTest entry_may_be;

// The first that passes, or NULL.
const Entry *entry_that(const Entries *entries, EntryTest *test, const Work *cited);

// The first entry that is the cited work and is good enough to compare with; or NULL.
const Entry *inquiry_match(const Inquiry *inquiry);

// The work of that entry, or else of one that may be the cited work; or NULL.
const Work *inquiry_found_work(const Inquiry *inquiry);

bool inquiry_can_be_searched(const Inquiry *inquiry);

// Whether a source that covers the cited volume would have the work.
bool inquiry_expects_record(const Inquiry *inquiry);

// What it all comes to, with each work's notices weighed together. The arena owns the result.
Lookup inquiry_conclude(const Inquiry *inquiry);

void inquiry_free(Inquiry *inquiry);
