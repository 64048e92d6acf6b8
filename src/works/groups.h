// Sorts works into groups that are each one publication. Unlike the search for duplicates in a
// plain run, it keeps every work whole, and so sees through more. The caller owns a Groups.
#pragma once

#include "works/compare.h"

typedef struct Groups Groups;

// What shows that two works are one, from the surest.
typedef enum { TIE_DOI, TIE_PMID, TIE_ARXIV, TIE_PAGES, TIE_TITLE, TIE_NONE } Tie;

typedef struct {
    size_t work;  // how many were added before it
    size_t group; // from 1, in the order in which each group's first work was added
    Tie tie;      // to another of its group
} Member;

typedef LIST(Member) Members;

Groups *groups_new(void);

// Keeps a copy of the work, which has a record.
void groups_add(Groups *groups, const Work *work);

// The members of each group of two or more, with the fullest record first. The caller frees them.
Members groups_find(Groups *groups);

// The arena owns the result.
const Work *groups_work(const Groups *groups, size_t work, Arena *arena);

void groups_free(Groups *groups);
