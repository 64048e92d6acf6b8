#include "works/numbers.h"

#include "value/date.h"
#include "value/pages.h"
#include "works/containers.h"

enum { LONGEST_WAIT_FOR_PRINT = 2, SEPTEMBER = 9, MOST_PAGES_ADRIFT = 30 };

// The year in the name of a meeting, or 0. Of several, one that is `wanted`.
static int meeting_year(const Work *work, int wanted) {
    DatePart year;
    int found = 0;
    for (Slice name = work_text(work, PART_CONTAINER);
         found != wanted && years_take(&name, &year);) {
        found = year.number;
    }
    return found;
}

// Proceedings can appear in the year after their meeting, and either year is cited.
static bool is_year_of_proceedings(const Work *a, const Work *b, WordPool *pool) {
    int held = meeting_year(b, a->year);
    if (a->year == b->year - 1) {
        return held == a->year || (held == 0 && b->month < SEPTEMBER);
    }
    bool was_early =
        container_has_word(b, "january february march april may june july august", pool) ||
        (b->month > 0 && b->month < SEPTEMBER);
    return a->year == b->year + 1 && (!was_early || meeting_year(a, b->year) == b->year);
}

// A journal that is only online numbers its articles, and has no ranges of pages.
static bool may_lack_year_of_print(const Work *known, const Work *cited) {
    return work_has(known, PART_VOLUME) ? known->is_dated_online && work_has(known, PART_LAST_PAGE)
                                        : work_has(cited, PART_VOLUME);
}

Agreement years_compare(const Work *a, const Work *b, WordPool *pool) {
    if (work_has_year(b, a->year) || work_has_year(a, b->year)) {
        return AGREEMENT_SAME;
    }
    int wait = b->year - a->year;
    bool was_cited_early = wait > 0 && wait <= LONGEST_WAIT_FOR_PRINT;
    bool is_near;
    if (b->kind == KIND_PREPRINT) {
        is_near = wait < 0; // the year of a later version
    } else if (b->kind == KIND_PAPER || b->kind == KIND_CHAPTER) {
        is_near =
            is_year_of_proceedings(a, b, pool) || (was_cited_early && !work_has(a, PART_CONTAINER));
    } else if (!work_has(b, PART_CONTAINER) && !work_has(b, PART_VOLUME)) {
        is_near = abs(wait) <= LONGEST_WAIT_FOR_PRINT; // so thin a record may have either year
    } else if (wait > 0) {
        // It was written down when the article was only online, with no volume yet.
        is_near = was_cited_early && !work_has(a, PART_VOLUME) && work_has(b, PART_VOLUME);
    } else {
        is_near = -wait <= LONGEST_WAIT_FOR_PRINT && may_lack_year_of_print(b, a);
    }
    return is_near ? AGREEMENT_NEAR : AGREEMENT_DIFFERENT;
}

static bool is_not_digit(char c) {
    return !is_digit(c);
}

// The next run of digits, or -1.
static int64_t take_number(Slice *text) {
    slice_take_while(text, is_not_digit);
    return slice_number(slice_take_while(text, is_digit));
}

static int64_t first_number(Slice text) {
    return take_number(&text);
}

static bool has_number(Slice text, int64_t wanted) {
    while (text.size > 0 && wanted >= 0) {
        if (take_number(&text) == wanted) {
            return true;
        }
    }
    return false;
}

static bool may_be_year(Slice volume) {
    enum { FIRST_YEAR = 1900, LAST_YEAR = 2100 };
    return first_number(volume) >= FIRST_YEAR && first_number(volume) <= LAST_YEAR;
}

Agreement volumes_compare(const Work *a, const Work *b) {
    Slice of_a = work_text(a, PART_VOLUME);
    Slice of_b = work_text(b, PART_VOLUME);
    // "12(3)" is volume 12, and so is "11-12".
    if (has_number(of_a, first_number(of_b)) || has_number(of_b, first_number(of_a))) {
        return AGREEMENT_SAME;
    }
    // Proceedings have a volume in their series and another of their own, and some journals count
    // by years.
    bool is_comparable = first_number(of_a) >= 0 && first_number(of_b) >= 0 &&
                         b->kind != KIND_PAPER && b->kind != KIND_CHAPTER &&
                         b->kind != KIND_PREPRINT && a->kind != KIND_PREPRINT &&
                         (first_number(of_a) == a->year) == (first_number(of_b) == b->year) &&
                         may_be_year(of_a) == may_be_year(of_b);
    return is_comparable ? AGREEMENT_DIFFERENT : AGREEMENT_UNKNOWN;
}

static bool is_in_range(const Work *work, int64_t page) {
    PageExtent extent =
        pages_extent(work_text(work, PART_FIRST_PAGE), work_text(work, PART_LAST_PAGE));
    return extent.order == PAGES_IN_ORDER && extent.first <= page && page <= extent.last;
}

static bool has_article_number(const Work *work) {
    enum { SHORTEST_ARTICLE_NUMBER = 5 };
    Slice first = work_text(work, PART_FIRST_PAGE);
    return first.size == 0 || (!work_has(work, PART_LAST_PAGE) &&
                               (first.size >= SHORTEST_ARTICLE_NUMBER || !is_digit(first.data[0])));
}

static bool has_locator(const Work *work, int64_t number) {
    return first_number(work_text(work, PART_FIRST_PAGE)) == number ||
           has_number(work_text(work, PART_ARTICLE_NUMBER), number);
}

static int64_t locator_of(const Work *work) {
    return first_number(
        work_text(work, work_has(work, PART_FIRST_PAGE) ? PART_FIRST_PAGE : PART_ARTICLE_NUMBER));
}

static int64_t length_of(const Work *work) {
    return pages_extent(work_text(work, PART_FIRST_PAGE), work_text(work, PART_LAST_PAGE)).count;
}

// These meetings' open copies are paged otherwise than their printed ones, and both are cited.
static bool is_paged_twice(const Work *work, WordPool *pool) {
    return container_has_word(work, "cvpr iccv wacv icml nips neurips", pool) ||
           slice_find_folded(work_text(work, PART_CONTAINER), "neural information") != NOT_FOUND;
}

Agreement first_pages_compare(const Work *a, const Work *b, WordPool *pool) {
    int64_t of_a = locator_of(a);
    int64_t of_b = locator_of(b);
    if (of_a < 0 || of_b < 0) {
        return AGREEMENT_UNKNOWN;
    }
    // "c37" is 37, and "98:1" is article 98.
    if (has_locator(b, of_a) || has_locator(a, of_b)) {
        return AGREEMENT_SAME;
    }
    if (!work_has(a, PART_LAST_PAGE) && is_in_range(b, of_a)) {
        return AGREEMENT_NEAR; // the page that the citing author means
    }
    bool is_as_long = length_of(a) > 1 && length_of(a) == length_of(b);
    if ((is_as_long || llabs(of_a - of_b) <= MOST_PAGES_ADRIFT) && is_paged_twice(b, pool)) {
        return AGREEMENT_NEAR;
    }
    // An article that has a number may be cited by that, or by pages that count from 1.
    bool are_numbers = !work_has(a, PART_LAST_PAGE) && !work_has(b, PART_LAST_PAGE) &&
                       work_text(a, PART_FIRST_PAGE).size == work_text(b, PART_FIRST_PAGE).size;
    bool is_comparable = of_a != 1 && of_b != 1 &&
                         (are_numbers || (!has_article_number(a) && !has_article_number(b)));
    return is_comparable ? AGREEMENT_DIFFERENT : AGREEMENT_UNKNOWN;
}
