// Pages and ranges of them, as people write them. All results are slices of the input.
#pragma once

#include "base/slice.h"

// One item of a list of pages: "pp. 11--19" has all four parts, and "e12" only `first`.
typedef struct {
    Slice text;
    Slice label; // with the space after it
    Slice first;
    Slice dash; // with the spaces around it
    Slice last;
} PageRange;

// Moves the next item out of a list. Returns false when the list is used up.
bool pages_take(Slice *list, PageRange *range);

// How many hyphens and other dashes stand in a range's `dash`.
size_t pages_dash_count(Slice dash);

typedef enum {
    PAGES_UNRELATED, // not numbered alike, as xii and 14 are
    PAGES_IN_ORDER,
    PAGES_REVERSED,
} PageOrder;

typedef struct {
    PageOrder order;
    int64_t first;
    int64_t last;  // with the digits that a shortened end leaves out
    int64_t count; // 0 unless the two are in order and surely count pages
} PageExtent;

PageExtent pages_extent(Slice first, Slice last);

// Whether this is what Web of Science writes for the end of an article that continues elsewhere.
bool pages_is_false_end(Slice first, Slice last);
