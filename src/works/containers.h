// Compares the names of journals, books and meetings, through abbreviations, acronyms,
// "Proceedings of", and the number, place and date of a meeting.
#pragma once

#include "works/agreement.h"
#include "works/parts.h"
#include "works/words.h"

// Near: one name has words that the other lacks, as after a journal is renamed.
Agreement containers_compare(const Work *a, const Work *b, WordPool *pool);

// Whether the work's container is surely the one called `name`. This is stricter than the above,
// since a work may be called missing on the strength of it.
bool work_is_in(const Work *work, Slice name, bool name_is_tex);

// Whether the container's name has one of the words in `list`, which single spaces separate.
bool container_has_word(const Work *work, const char *list, WordPool *pool);

// BibTeX has no type for a preprint, so its server stands as the journal. Takes folded words.
static inline bool container_is_preprint_server(Slice words) {
    Slice first = slice_split(&words, ' ');
    return slice_ends(first, "rxiv") || slice_is(first, "corr") || slice_is(first, "ssrn");
}

// Whether two names that differ have as much in common as a journal's old name and its new one.
bool containers_may_be_renamed(const Work *a, const Work *b, WordPool *pool);
