#include "check/likeness.h"

#include "check/value.h"

static bool same(const Likeness *a, const Likeness *b, MarkName mark) {
    return a->marks[mark] == b->marks[mark];
}

static bool agree(const Likeness *a, const Likeness *b, MarkName mark) {
    return a->marks[mark] && same(a, b, mark);
}

static bool conflict(const Likeness *a, const Likeness *b, MarkName mark) {
    return a->marks[mark] && b->marks[mark] && !same(a, b, mark);
}

// A translation may keep its title, as atlases, standards and novels named after a person do.
static bool differ_in_language(const Likeness *a, const Likeness *b) {
    return a->language && b->language && a->language != b->language;
}

static bool are_identical(const Likeness *a, const Likeness *b) {
    return a->kind == b->kind && memcmp(a->marks, b->marks, sizeof a->marks) == 0;
}

static bool are_told_apart(const Likeness *a, const Likeness *b) {
    return (a->doi && b->doi && a->doi != b->doi) || conflict(a, b, MARK_VOLUME) ||
           conflict(a, b, MARK_ISSUE) || conflict(a, b, MARK_FIRST_PAGE) ||
           !same(a, b, MARK_EDITION);
}

// Sources disagree on the month of a numbered issue, but a column's date is all that marks it.
static bool differ_in_date(const Likeness *a, const Likeness *b) {
    bool is_numbered = agree(a, b, MARK_VOLUME) && agree(a, b, MARK_ISSUE);
    return !is_numbered && (conflict(a, b, MARK_MONTH) || conflict(a, b, MARK_DAY));
}

// The same page settles it, however the journal's name is shortened or the type is chosen.
static bool share_a_page(const Likeness *a, const Likeness *b) {
    bool is_common = a->is_vague || b->is_vague || a->is_on_page_one;
    return agree(a, b, MARK_FIRST_PAGE) &&
           (!is_common || agree(a, b, MARK_CONTAINER) || agree(a, b, MARK_VOLUME));
}

// An author or a year may be given wrongly, or not at all. Replies share a title and a page with
// their letter, and reprints a title and pages with their original, so the rest must be exact.
static bool differ_by_a_slip(const Likeness *a, const Likeness *b) {
    if (a->is_vague || b->is_vague || !share_a_page(a, b)) {
        return false;
    }
    if (same(a, b, MARK_AUTHOR)) {
        return !conflict(a, b, MARK_YEAR) ||
               (agree(a, b, MARK_VOLUME) && agree(a, b, MARK_LAST_PAGE) &&
                abs(a->marks[MARK_YEAR] - b->marks[MARK_YEAR]) == 1);
    }
    return agree(a, b, MARK_YEAR) && agree(a, b, MARK_LAST_PAGE) &&
           (agree(a, b, MARK_VOLUME) || agree(a, b, MARK_CONTAINER));
}

static bool are_one_contribution(const Likeness *a, const Likeness *b) {
    // Without a container, a chapter's title is often its book's; without a year, it says little.
    bool needs_container =
        a->is_vague || b->is_vague || a->kind == KIND_CHAPTER || !a->marks[MARK_YEAR];
    if (needs_container && !agree(a, b, MARK_CONTAINER)) {
        return false;
    }
    return !(a->is_vague || b->is_vague) || are_identical(a, b);
}

static bool are_one_whole(const Likeness *a, const Likeness *b) {
    if (!same(a, b, MARK_VOLUME) || conflict(a, b, MARK_PUBLISHER) || conflict(a, b, MARK_ISBN) ||
        (a->kind != KIND_BOOK && conflict(a, b, MARK_URL))) {
        return false;
    }
    return !(a->is_vague || b->is_vague) || agree(a, b, MARK_PUBLISHER) || agree(a, b, MARK_URL) ||
           agree(a, b, MARK_ISBN) || (are_identical(a, b) && agree(a, b, MARK_AUTHOR));
}

// Two DOIs tell two works apart, unless all else is known and agrees, to the last page.
static bool is_registered_twice(const Likeness *a, const Likeness *b) {
    return are_identical(a, b) && !a->is_vague && a->marks[MARK_YEAR] && a->marks[MARK_CONTAINER] &&
           a->marks[MARK_VOLUME] && a->marks[MARK_LAST_PAGE];
}

bool are_one_work(const Likeness *a, const Likeness *b, const Format *format) {
    if (is_registered_twice(a, b)) {
        return true;
    }
    if (are_told_apart(a, b) || differ_in_date(a, b)) {
        return false;
    }
    // A library has a record for each binding and medium, and untitled items by the hundred.
    // A repository has one for each work.
    if (format_has(format, HABIT_CATALOGUE)) {
        return are_identical(a, b) &&
               (agree(a, b, MARK_ISBN) || agree(a, b, MARK_FIRST_PAGE) ||
                (!a->is_vague && a->marks[MARK_YEAR] && format_fact(format, "one-record-a-work")));
    }
    if (!same(a, b, MARK_AUTHOR) || !same(a, b, MARK_YEAR)) {
        return differ_by_a_slip(a, b);
    }
    if (share_a_page(a, b)) {
        return true;
    }
    if (a->kind != b->kind || (conflict(a, b, MARK_CONTAINER) && !agree(a, b, MARK_VOLUME))) {
        return false;
    }
    bool may_differ = conflict(a, b, MARK_REMARK) || differ_in_language(a, b);
    if (may_differ && !agree(a, b, MARK_URL) && !agree(a, b, MARK_ISBN)) {
        return false;
    }
    return is_contribution(a->kind) ? are_one_contribution(a, b) : are_one_whole(a, b);
}

static bool may_be_of_one_book(const Likeness *a, const Likeness *b) {
    const uint64_t kinds = BIT(a->kind) | BIT(b->kind);
    const uint64_t bound = BIT(KIND_BOOK) | BIT(KIND_CHAPTER) | BIT(KIND_PAPER);
    return !(kinds & ~bound) && kinds != BIT(KIND_BOOK) && kinds != BIT(KIND_PAPER) &&
           !(conflict(a, b, MARK_CONTAINER) && conflict(a, b, MARK_YEAR));
}

bool may_share_doi(const Likeness *a, const Likeness *b, const Format *format) {
    // A meeting's abstracts are often registered as one item.
    bool are_abstracts = a->is_in_supplement && b->is_in_supplement && agree(a, b, MARK_VOLUME);
    return !format_has(format, HABIT_REGISTRY) && (are_abstracts || may_be_of_one_book(a, b)) &&
           (!agree(a, b, MARK_TITLE) || conflict(a, b, MARK_FIRST_PAGE));
}
