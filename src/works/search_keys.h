// The hashes under which a work is filed, and by which a citation of it is looked up, even a
// citation with a mistake in it. They are the same on every machine, so an index may store them.
#pragma once

#include "works/work.h"

// From the surest to the loosest.
typedef enum {
    BY_DOI,
    BY_ARXIV,
    BY_PMID,
    BY_WHOLE_TITLE,
    BY_TITLE,       // without its subtitle
    BY_TITLE_START, // with the first author; one changed word spares this or the next
    BY_TITLE_END,
    BY_PEOPLE, // the first few, with the year
    BY_PAGE,   // with the volume and the first author, for a citation without a title
    SEARCH_KEY_COUNT
} SearchKey;

// A key is 0 if the work lacks what it is made of. Keys of different kinds do not collide, so one
// table can hold them all. Overwrites `scratch`.
void work_search_keys(const Work *work, Buffer *scratch, uint64_t keys[SEARCH_KEY_COUNT]);
