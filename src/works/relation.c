#include "works/relation.h"

#include "works/articles.h"
#include "works/values.h"

// Shares of words in common, in per cent.
enum { SIMILAR = 60, RESEMBLING = 40 };
// In words: a title that two works seldom have by chance, and one that they never have.
enum { TELLING_TITLE = 4, UNIQUE_TITLE = 7 };

// Both have it and agree, or neither has it.
static bool equal_in(const Comparison *c, Aspect aspect) {
    return agree_in(c, aspect) || c->aspects[aspect] == AGREEMENT_ABSENT;
}

// Both have it, and not the same.
static bool conflict_in(const Comparison *c, Aspect aspect) {
    return differ_in(c, aspect) || c->aspects[aspect] == AGREEMENT_NEAR;
}

static bool is_vague(const Comparison *c) {
    return c->a.is_vague || c->b.is_vague;
}

static bool are_identical(const Comparison *c) {
    for (Aspect aspect = 0; aspect < MARK_COUNT; aspect++) {
        if (!equal_in(c, aspect)) {
            return false;
        }
    }
    return c->a.kind == c->b.kind;
}

// Both have it, and nothing shows that the two values mean the same.
static bool clash_in(const Comparison *c, Aspect aspect) {
    return c->a.marks[aspect] && c->b.marks[aspect] && !fit_in(c, aspect);
}

static bool are_told_apart(const Comparison *c) {
    return differ_in(c, ASPECT_DOI) || clash_in(c, ASPECT_VOLUME) || clash_in(c, ASPECT_ISSUE) ||
           clash_in(c, ASPECT_FIRST_PAGE) || !equal_in(c, ASPECT_EDITION);
}

// Sources disagree on the month of a numbered issue, but a column's date is all that marks it.
static bool differ_in_date(const Comparison *c) {
    bool is_numbered = agree_in(c, ASPECT_VOLUME) && agree_in(c, ASPECT_ISSUE);
    return !is_numbered && (differ_in(c, ASPECT_MONTH) || differ_in(c, ASPECT_DAY));
}

// The same page settles it, however the journal's name is shortened or the type is chosen.
static bool share_a_page(const Comparison *c) {
    bool is_common = is_vague(c) || c->a.is_on_page_one;
    return agree_in(c, ASPECT_FIRST_PAGE) &&
           (!is_common || agree_in(c, ASPECT_CONTAINER) || agree_in(c, ASPECT_VOLUME));
}

// An author or a year may be given wrongly, or not at all. Replies share a title and a page with
// their letter, and reprints a title and pages with their original, so the rest must be exact.
static bool differ_by_a_slip(const Comparison *c) {
    if (is_vague(c) || !share_a_page(c)) {
        return false;
    }
    if (equal_in(c, ASPECT_FIRST_AUTHOR)) {
        return !conflict_in(c, ASPECT_YEAR) ||
               (agree_in(c, ASPECT_VOLUME) && agree_in(c, ASPECT_LAST_PAGE) && years_apart(c) == 1);
    }
    return agree_in(c, ASPECT_YEAR) && agree_in(c, ASPECT_LAST_PAGE) &&
           (agree_in(c, ASPECT_VOLUME) || agree_in(c, ASPECT_CONTAINER));
}

static bool are_one_contribution(const Comparison *c) {
    // Without a container, a chapter's title is often its book's; without a year, it says little.
    bool needs_container = is_vague(c) || c->a.kind == KIND_CHAPTER || !agree_in(c, ASPECT_YEAR);
    if (needs_container && !agree_in(c, ASPECT_CONTAINER)) {
        return false;
    }
    return !is_vague(c) || are_identical(c);
}

static bool are_one_whole(const Comparison *c) {
    if (!equal_in(c, ASPECT_VOLUME) || differ_in(c, ASPECT_PUBLISHER) ||
        differ_in(c, ASPECT_ISBN) || (c->a.kind != KIND_BOOK && differ_in(c, ASPECT_URL))) {
        return false;
    }
    return !is_vague(c) || agree_in(c, ASPECT_PUBLISHER) || agree_in(c, ASPECT_URL) ||
           agree_in(c, ASPECT_ISBN) || (are_identical(c) && agree_in(c, ASPECT_FIRST_AUTHOR));
}

// Two DOIs tell two works apart, unless all else is known and agrees, to the last page.
static bool is_registered_twice(const Comparison *c) {
    return are_identical(c) && !is_vague(c) && agree_in(c, ASPECT_YEAR) &&
           agree_in(c, ASPECT_CONTAINER) && agree_in(c, ASPECT_VOLUME) &&
           agree_in(c, ASPECT_LAST_PAGE);
}

// A library has a record for each binding and medium, and untitled items by the hundred.
// A repository has one for each work.
static bool are_one_in_catalogue(const Comparison *c, const Format *format) {
    return are_identical(c) &&
           (agree_in(c, ASPECT_ISBN) || agree_in(c, ASPECT_FIRST_PAGE) ||
            (!is_vague(c) && agree_in(c, ASPECT_YEAR) && format_fact(format, "one-record-a-work")));
}

// For two works with the same title.
static bool are_one_publication(const Comparison *c, const Format *format) {
    if (is_registered_twice(c)) {
        return true;
    }
    if (are_told_apart(c) || differ_in_date(c)) {
        return false;
    }
    if (format && format_has(format, HABIT_CATALOGUE)) {
        return are_one_in_catalogue(c, format);
    }
    if (!equal_in(c, ASPECT_FIRST_AUTHOR) || !equal_in(c, ASPECT_YEAR)) {
        return differ_by_a_slip(c);
    }
    if (share_a_page(c)) {
        return true;
    }
    if (c->a.kind != c->b.kind || (differ_in(c, ASPECT_CONTAINER) && !agree_in(c, ASPECT_VOLUME))) {
        return false;
    }
    // A translation may keep its title, as atlases, standards and novels named after a person do.
    bool may_differ = differ_in(c, ASPECT_REMARK) || differ_in(c, ASPECT_LANGUAGE);
    if (may_differ && !agree_in(c, ASPECT_URL) && !agree_in(c, ASPECT_ISBN)) {
        return false;
    }
    return is_contribution(c->a.kind) ? are_one_contribution(c) : are_one_whole(c);
}

static bool share_a_place(const Comparison *c) {
    return agree_in(c, ASPECT_VOLUME) && agree_in(c, ASPECT_FIRST_PAGE);
}

static int count_differences_of_place(const Comparison *c) {
    return differ_in(c, ASPECT_YEAR) + differ_in(c, ASPECT_CONTAINER) +
           differ_in(c, ASPECT_VOLUME) + differ_in(c, ASPECT_FIRST_PAGE);
}

// An identifier is trusted unless the rest speaks against it.
static bool identifier_holds(const Comparison *c) {
    bool has_other_people = differ_in(c, ASPECT_PEOPLE) && !share_people(c);
    int misplaced = count_differences_of_place(c);
    if (!differ_in(c, ASPECT_TITLE)) {
        return fit_in(c, ASPECT_TITLE) || share_a_place(c) || misplaced + 2 * has_other_people < 3;
    }
    if (has_other_people) {
        return c->title.similarity >= SIMILAR && misplaced == 0;
    }
    return c->title.similarity >= SIMILAR || c->title.is_contained || c->title.shares_main_part ||
           share_a_place(c) ||
           (share_people(c) && (misplaced == 0 || c->title.similarity >= RESEMBLING));
}

// A review has the title of its book, and many works are called "Editorial" or "Deep learning".
static bool title_holds(const Comparison *c) {
    bool is_placed = fit_in(c, ASPECT_CONTAINER) && fit_in(c, ASPECT_YEAR);
    bool is_whole = agree_in(c, ASPECT_TITLE);
    if (share_people(c)) {
        bool is_telling = c->is_whole ? c->title.words >= TELLING_TITLE : !is_vague(c);
        return is_placed || share_a_place(c) ||
               (is_whole && (is_telling || c->people.shared > 1)) ||
               (fit_in(c, ASPECT_PEOPLE) && count_differences_of_place(c) == 0);
    }
    if ((c->a.kind == KIND_BOOK) != (c->b.kind == KIND_BOOK) || !is_whole) {
        return false;
    }
    // A comment or reply in the same journal has the title of its article, but other pages.
    if (differ_in(c, ASPECT_FIRST_PAGE) && agree_in(c, ASPECT_CONTAINER)) {
        return false;
    }
    bool is_near = fit_in(c, ASPECT_CONTAINER) || fit_in(c, ASPECT_YEAR);
    return share_a_place(c) || c->title.words >= UNIQUE_TITLE ||
           (c->title.words >= TELLING_TITLE && is_near) || (c->title.words > 2 && is_placed);
}

// A team often writes several papers with much the same title, so all else must fit.
static bool changed_title_holds(const Comparison *c) {
    if (share_a_place(c) && !differ_in(c, ASPECT_YEAR) && !differ_in(c, ASPECT_CONTAINER) &&
        !differ_in(c, ASPECT_ISSUE)) {
        return share_people(c) && (c->title.similarity >= RESEMBLING ||
                                   !differ_in(c, ASPECT_TITLE) || agree_in(c, ASPECT_LAST_PAGE));
    }
    bool is_slight =
        c->title.is_misspelt || (c->title.changes <= 3 && c->title.similarity >= SIMILAR);
    int misplaced = count_differences_of_place(c);
    bool is_placed =
        fit_in(c, ASPECT_CONTAINER) ||
        (fit_in(c, ASPECT_YEAR) && (c->title.is_misspelt || !differ_in(c, ASPECT_PEOPLE)));
    return differ_in(c, ASPECT_TITLE) && is_slight && !c->title.differs_in_number &&
           share_people(c) && (misplaced == 0 ? is_placed : c->title.is_misspelt);
}

static bool are_alike(const Comparison *c) {
    if (share_an_identifier(c)) {
        return identifier_holds(c);
    }
    if (c->title.is_response && !share_a_place(c)) {
        return false;
    }
    return fit_in(c, ASPECT_TITLE) ? title_holds(c) : changed_title_holds(c);
}

Relation relation_of(const Comparison *comparison, const Format *format) {
    if ((agree_in(comparison, ASPECT_TITLE) && are_one_publication(comparison, format)) ||
        (comparison->is_whole && are_one_article(comparison, format))) {
        return RELATION_SAME;
    }
    return are_alike(comparison) ? RELATION_ALIKE : RELATION_DIFFERENT;
}

static bool may_be_of_one_book(const Comparison *c) {
    const uint64_t kinds = BIT(c->a.kind) | BIT(c->b.kind);
    const uint64_t bound = BIT(KIND_BOOK) | BIT(KIND_CHAPTER) | BIT(KIND_PAPER);
    return !(kinds & ~bound) && kinds != BIT(KIND_BOOK) && kinds != BIT(KIND_PAPER) &&
           !(differ_in(c, ASPECT_CONTAINER) && differ_in(c, ASPECT_YEAR));
}

bool may_share_doi(const Comparison *c, const Format *format) {
    // A meeting's abstracts are often registered as one item.
    bool are_abstracts =
        c->a.is_in_supplement && c->b.is_in_supplement && agree_in(c, ASPECT_VOLUME);
    return !(format && format_has(format, HABIT_REGISTRY)) &&
           (are_abstracts || may_be_of_one_book(c)) &&
           (!agree_in(c, ASPECT_TITLE) || differ_in(c, ASPECT_FIRST_PAGE));
}
