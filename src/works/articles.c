#include "works/articles.h"

#include "works/values.h"

// Shares of words in common, in per cent; and the words of a title that two works seldom share.
enum { NEARLY_ALL = 85, MOST = 60, SOME = 30, TELLING_TITLE = 4, UNIQUE_TITLE = 7 };

static bool have_one_title(const Comparison *c) {
    return !c->title.is_response && (fit_in(c, ASPECT_TITLE) || c->title.is_misspelt);
}

// One is cut short, or has a word or two garbled.
static bool have_much_the_same_title(const Comparison *c) {
    return have_one_title(c) || (!c->title.is_response && !c->title.differs_in_number &&
                                 (c->title.similarity >= NEARLY_ALL ||
                                  (c->title.is_contained && c->title.words >= TELLING_TITLE)));
}

static bool share_authors(const Comparison *c) {
    return agree_in(c, ASPECT_FIRST_AUTHOR) || share_people(c);
}

static bool have_other_people(const Comparison *c) {
    return c->people.fewer > 0 && !share_authors(c);
}

// A page may hold several letters or abstracts, but no two works have the same three pages.
static bool share_a_range(const Comparison *c) {
    return agree_in(c, ASPECT_FIRST_PAGE) && agree_in(c, ASPECT_LAST_PAGE);
}

// All the abstracts of a meeting may have one DOI, and a book's chapters the book's.
static bool are_one_by_identifier(const Comparison *c) {
    if (have_one_title(c)) {
        return c->title.words >= TELLING_TITLE
                   ? !differ_in(c, ASPECT_FIRST_PAGE) || share_authors(c)
                   : !differ_in(c, ASPECT_FIRST_PAGE) && !have_other_people(c);
    }
    if (have_other_people(c) || differ_in(c, ASPECT_FIRST_PAGE)) {
        return false;
    }
    bool is_translated = c->aspects[ASPECT_TITLE] == AGREEMENT_UNKNOWN;
    return have_much_the_same_title(c) || agree_in(c, ASPECT_PMID) ||
           (share_authors(c) && (is_translated || share_a_range(c)));
}

static bool are_one_by_page(const Comparison *c) {
    bool is_in_one_volume =
        agree_in(c, ASPECT_VOLUME)
            ? years_apart(c) <= (share_a_range(c) ? 2 : 1)
            : fit_in(c, ASPECT_CONTAINER) && years_apart(c) <= !differ_in(c, ASPECT_VOLUME) &&
                  (!differ_in(c, ASPECT_VOLUME) || (share_a_range(c) && !c->a.is_on_page_one));
    bool is_common = c->a.is_on_page_one || c->title.words < TELLING_TITLE;
    if (!is_in_one_volume ||
        (is_common && (differ_in(c, ASPECT_CONTAINER) || differ_in(c, ASPECT_ISSUE)))) {
        return false;
    }
    if (have_much_the_same_title(c)) {
        return share_authors(c) || (fit_in(c, ASPECT_TITLE) && c->title.words >= TELLING_TITLE &&
                                    (!have_other_people(c) || share_a_range(c)));
    }
    if (!c->a.marks[ASPECT_TITLE] != !c->b.marks[ASPECT_TITLE]) {
        return false; // whoever reads the list could not check it
    }
    // Each database translates a title in its own way. Some journals page each issue anew.
    bool is_in_one_issue =
        !differ_in(c, ASPECT_ISSUE) || (c->a.is_in_supplement && c->b.is_in_supplement);
    bool may_be_translated = !differ_in(c, ASPECT_TITLE) || c->title.similarity >= SOME;
    return may_be_translated && is_in_one_issue && share_a_range(c) && agree_in(c, ASPECT_VOLUME) &&
           agree_in(c, ASPECT_FIRST_AUTHOR) && fit_in(c, ASPECT_PEOPLE) &&
           !c->title.differs_in_number && !c->a.is_on_page_one &&
           (!differ_in(c, ASPECT_CONTAINER) || c->title.similarity >= MOST);
}

// One of the first pages is mistyped.
static bool are_one_by_last_page(const Comparison *c) {
    return agree_in(c, ASPECT_LAST_PAGE) && agree_in(c, ASPECT_VOLUME) && have_one_title(c) &&
           c->title.words >= TELLING_TITLE && agree_in(c, ASPECT_FIRST_AUTHOR) &&
           !differ_in(c, ASPECT_ISSUE) && years_apart(c) == 0;
}

static bool is_unplaced(const Sketch *sketch) {
    return !sketch->marks[ASPECT_VOLUME] &&
           (!sketch->marks[ASPECT_FIRST_PAGE] || sketch->is_on_page_one);
}

// With no page to go by, all that both have must agree.
static bool are_one_by_title(const Comparison *c) {
    if (!have_one_title(c) || c->title.words < TELLING_TITLE || have_other_people(c) ||
        are_placed_apart(c)) {
        return false;
    }
    bool is_in_one_volume = agree_in(c, ASPECT_VOLUME) && years_apart(c) == 0;
    // A column is told by its day, and a preprint or a translation by a remark.
    if (!is_in_one_volume && ((differ_in(c, ASPECT_DAY) && years_apart(c) == 0 &&
                               c->aspects[ASPECT_VOLUME] == AGREEMENT_ABSENT) ||
                              differ_in(c, ASPECT_REMARK))) {
        return false;
    }
    if (!share_authors(c)) {
        return c->title.words >= UNIQUE_TITLE && is_in_one_volume && fit_in(c, ASPECT_CONTAINER);
    }
    if (!fit_in(c, ASPECT_CONTAINER)) {
        return is_in_one_volume || (!differ_in(c, ASPECT_CONTAINER) && agree_in(c, ASPECT_YEAR) &&
                                    c->a.kind == c->b.kind && agree_in(c, ASPECT_TITLE));
    }
    // An article is online before it has a volume. A meeting's name stays the same for years.
    bool was_early = (is_unplaced(&c->a) || is_unplaced(&c->b)) && c->a.kind == KIND_ARTICLE &&
                     !c->a.is_in_supplement && !c->b.is_in_supplement &&
                     c->aspects[ASPECT_VOLUME] == AGREEMENT_UNKNOWN;
    // Some databases date a paper by its meeting, and others by the proceedings.
    bool are_papers = c->a.kind == KIND_PAPER && c->b.kind == KIND_PAPER &&
                      c->aspects[ASPECT_FIRST_PAGE] == AGREEMENT_UNKNOWN &&
                      agree_in(c, ASPECT_PEOPLE) && c->title.words >= UNIQUE_TITLE;
    return years_apart(c) <= (was_early ? 2 : agree_in(c, ASPECT_VOLUME) || are_papers);
}

// "S14" or "e2041" may be an article's number, but beside other pages is more often an abstract's.
static bool have_unrelated_pages(const Comparison *c) {
    bool count_from_one = (c->a.is_on_page_one || c->b.is_on_page_one) && c->a.kind != KIND_CHAPTER;
    return c->aspects[ASPECT_FIRST_PAGE] == AGREEMENT_UNKNOWN && c->a.marks[ASPECT_FIRST_PAGE] &&
           c->b.marks[ASPECT_FIRST_PAGE] && !count_from_one;
}

static bool are_in_other_issues(const Comparison *c) {
    return differ_in(c, ASPECT_ISSUE) ||
           (agree_in(c, ASPECT_ISSUE) && c->a.is_in_supplement != c->b.is_in_supplement);
}

bool are_placed_apart(const Comparison *c) {
    if (share_an_identifier(c) || share_a_range(c)) {
        return false;
    }
    return differ_in(c, ASPECT_DOI) || differ_in(c, ASPECT_PMID) || differ_in(c, ASPECT_VOLUME) ||
           differ_in(c, ASPECT_FIRST_PAGE) ||
           (have_unrelated_pages(c) && !agree_in(c, ASPECT_ISSUE)) ||
           (!agree_in(c, ASPECT_FIRST_PAGE) && are_in_other_issues(c));
}

static bool may_be_article(const Sketch *sketch) {
    return (is_contribution(sketch->kind) || sketch->kind == KIND_UNKNOWN) && !sketch->is_preprint;
}

bool are_one_article(const Comparison *c, const Format *format) {
    if (format && format_has(format, HABIT_CATALOGUE)) {
        return false;
    }
    if (agree_in(c, ASPECT_DOI) || agree_in(c, ASPECT_PMID) ||
        (agree_in(c, ASPECT_ARXIV) && c->a.is_preprint && c->b.is_preprint)) {
        return are_one_by_identifier(c);
    }
    if (!may_be_article(&c->a) || !may_be_article(&c->b) || differ_in(c, ASPECT_EDITION)) {
        return false;
    }
    if (differ_in(c, ASPECT_DOI) || differ_in(c, ASPECT_PMID)) {
        return have_one_title(c) && share_authors(c) && share_a_range(c) && are_one_by_page(c);
    }
    return (agree_in(c, ASPECT_FIRST_PAGE) && are_one_by_page(c)) || are_one_by_last_page(c) ||
           are_one_by_title(c);
}
