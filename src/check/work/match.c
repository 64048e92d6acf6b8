#include "check/work/match.h"

#include "check/work/doi_prefix.h"
#include "value/pages.h"
#include "value/word.h"
#include "works/containers.h"
#include "works/titles.h"
#include "works/values.h"

static bool is_bound_alone(Kind kind) {
    return kind == KIND_BOOK || kind == KIND_THESIS || kind == KIND_REPORT || kind == KIND_DATASET;
}

// Whether a citation that names another journal or meeting gives reason to think that the text
// appeared there too, as the journal versions of papers and the papers at workshops do.
static bool may_be_reissue(const Work *cited, const Work *known, const Comparison *c,
                           WordPool *pool) {
    if (agree_in(c, ASPECT_FIRST_PAGE) && !c->a.is_on_page_one) {
        return false;
    }
    bool has_own_place = (work_has(cited, PART_FIRST_PAGE) && !agree_in(c, ASPECT_FIRST_PAGE)) ||
                         (work_has(cited, PART_VOLUME) && !agree_in(c, ASPECT_VOLUME));
    bool has_own_doi =
        has_publishers_doi(cited) && (differ_in(c, ASPECT_DOI) || cited->kind != known->kind);
    return has_own_place || has_own_doi ||
           (cited->kind != known->kind &&
            (!agree_in(c, ASPECT_YEAR) ||
             container_has_word(cited, "journal j transactions trans", pool))) ||
           container_has_word(cited, "workshop workshops abstracts", pool) ||
           container_has_word(known, "workshop workshops abstracts", pool);
}

static bool is_one_page(const Work *work) {
    return slice_equals(work_text(work, PART_FIRST_PAGE), work_text(work, PART_LAST_PAGE));
}

static MatchKind kind_of(const Work *cited, const Work *known, const Comparison *c, bool is_covered,
                         WordPool *pool) {
    if (c->relation == RELATION_DIFFERENT) {
        return MATCH_NONE;
    }
    if ((cited->kind == KIND_PREPRINT) != (known->kind == KIND_PREPRINT)) {
        // A citation that names no venue may mean either.
        bool is_open = agree_in(c, ASPECT_DOI) && !work_has(cited, PART_CONTAINER);
        return is_open ? MATCH_WORK : MATCH_VERSION;
    }
    if (agree_in(c, ASPECT_DOI) || agree_in(c, ASPECT_PMID) || c->relation == RELATION_SAME) {
        return MATCH_WORK;
    }
    if (cited->kind == KIND_PREPRINT) {
        return differ_in(c, ASPECT_ARXIV) || differ_in(c, ASPECT_DOI) ? MATCH_VERSION : MATCH_WORK;
    }
    if (is_bound_alone(cited->kind) || is_bound_alone(known->kind)) {
        return cited->kind == known->kind && agree_in(c, ASPECT_YEAR) ? MATCH_WORK : MATCH_VERSION;
    }
    if (fit_in(c, ASPECT_CONTAINER)) {
        // A journal prints the abstract of a talk, and later the article or a correction to it.
        bool is_elsewhere = differ_in(c, ASPECT_FIRST_PAGE) &&
                            (differ_in(c, ASPECT_VOLUME) || differ_in(c, ASPECT_DOI) ||
                             c->a.is_in_supplement != c->b.is_in_supplement ||
                             is_one_page(cited) != is_one_page(known));
        return is_elsewhere && !is_covered ? MATCH_VERSION : MATCH_WORK;
    }
    if (differ_in(c, ASPECT_CONTAINER)) {
        return is_covered || !may_be_reissue(cited, known, c, pool) ? MATCH_WORK : MATCH_VERSION;
    }
    return fit_in(c, ASPECT_YEAR) && !differ_in(c, ASPECT_DOI) ? MATCH_WORK : MATCH_VERSION;
}

// Databases disagree on whether a last page that is blank or shared counts.
static bool ends_elsewhere(const Work *cited, const Work *known) {
    PageExtent a =
        pages_extent(work_text(cited, PART_FIRST_PAGE), work_text(cited, PART_LAST_PAGE));
    PageExtent b =
        pages_extent(work_text(known, PART_FIRST_PAGE), work_text(known, PART_LAST_PAGE));
    return a.count > 1 && b.count > 1 && a.first == b.first && a.first > 1 &&
           llabs(a.last - b.last) > 1;
}

// What may not differ even between two versions of a text. But replies, and the reviews of a book,
// have one title and their own pages.
static uint64_t faults_of_text(const Comparison *c) {
    if (c->a.marks[ASPECT_FIRST_PAGE] && c->b.marks[ASPECT_FIRST_PAGE] &&
        !fit_in(c, ASPECT_FIRST_PAGE)) {
        return 0;
    }
    bool has_other_people = c->people.fault == PEOPLE_ALL_OTHER && c->people.shared == 0;
    return has_other_people ? BIT(ASPECT_PEOPLE) : 0;
}

// "Erratum …", "Corrigendum to …" or "Author Correction: …", but not "Correction of myopia". Web of
// Science writes "… (vol 12, pg 411, 2019)".
static bool is_correction(const Work *work, WordPool *pool) {
    Slice title = work_text(work, PART_TITLE);
    if (slice_find(title, " (vol ") != NOT_FOUND && slice_find(title, ", pg ") != NOT_FOUND) {
        return true;
    }
    Words words = words_of(title_main_part(title), work->is_tex, pool);
    bool is_heading = words.count == 1 || words.count == 2;
    return (words.count > 0 && word_is_listed(words.items[0], "erratum errata corrigendum")) ||
           (is_heading && (slice_is(words.items[0], "correction") ||
                           slice_is(words.items[words.count - 1], "correction")));
}

// Each database words a correction's title in its own way, and registries give a journal's old
// volumes its new name.
static uint64_t excused_aspects(const Work *cited, const Work *known, const Comparison *c,
                                WordPool *pool) {
    bool is_in_place = agree_in(c, ASPECT_VOLUME) && agree_in(c, ASPECT_FIRST_PAGE);
    bool is_renamed = differ_in(c, ASPECT_CONTAINER) && is_in_place &&
                      containers_may_be_renamed(cited, known, pool);
    bool is_reworded =
        differ_in(c, ASPECT_TITLE) && is_correction(cited, pool) && is_correction(known, pool);
    return (is_renamed ? BIT(ASPECT_CONTAINER) : 0) | (is_reworded ? BIT(ASPECT_TITLE) : 0);
}

static uint64_t faults_of_publication(const Work *cited, const Work *known, const Comparison *c,
                                      WordPool *pool) {
    static const Aspect JUDGED[] = {ASPECT_TITLE,     ASPECT_PEOPLE, ASPECT_YEAR,
                                    ASPECT_CONTAINER, ASPECT_VOLUME, ASPECT_FIRST_PAGE};
    uint64_t faults = ends_elsewhere(cited, known) ? BIT(ASPECT_LAST_PAGE) : 0;
    for (size_t i = 0; i < COUNT(JUDGED); i++) {
        faults |= differ_in(c, JUDGED[i]) ? BIT(JUDGED[i]) : 0;
    }
    faults &= ~excused_aspects(cited, known, c, pool);
    bool is_other_doi = work_has(known, PART_DOI)
                            ? differ_in(c, ASPECT_DOI) && has_publishers_doi(known) &&
                                  !(agree_in(c, ASPECT_FIRST_PAGE) && may_be_alias(cited, known))
                            : fit_in(c, ASPECT_CONTAINER) && is_foreign_doi(cited, known);
    if (is_other_doi && has_publishers_doi(cited) && is_contribution(known->kind)) {
        faults |= BIT(ASPECT_DOI);
    }
    // A source has a preprint's latest version, whose title and people may not be the cited one's.
    if (known->kind == KIND_PREPRINT && !slice_is(work_text(known, PART_EDITION), "1")) {
        bool is_stranger =
            c->people.fault == PEOPLE_ALL_OTHER || c->people.fault == PEOPLE_REPLACED;
        faults &= ~((c->title.is_misspelt ? 0 : BIT(ASPECT_TITLE)) |
                    (is_stranger ? 0 : BIT(ASPECT_PEOPLE)));
    }
    return faults;
}

// A fault in how a value is written would be reported a second time as a difference. A wrong year
// or a stand-in for the authors is still worth the source's value.
static uint64_t unreadable_aspects(const Work *cited, const Comparison *c) {
    static const struct {
        Part part;
        Aspect aspect;
    } PARTS[] = {{PART_TITLE, ASPECT_TITLE},         {PART_CONTAINER, ASPECT_CONTAINER},
                 {PART_VOLUME, ASPECT_VOLUME},       {PART_FIRST_PAGE, ASPECT_FIRST_PAGE},
                 {PART_LAST_PAGE, ASPECT_LAST_PAGE}, {PART_DOI, ASPECT_DOI}};
    uint64_t aspects = 0;
    for (size_t i = 0; i < COUNT(PARTS); i++) {
        const Field *field = cited->parts[PARTS[i].part].field;
        aspects |=
            field && (field->flags & (FIELD_EXPLAINED | FIELD_UNSURE)) ? BIT(PARTS[i].aspect) : 0;
    }
    unsigned flags = FIELD_UNSURE | (c->people.fault == PEOPLE_ALL_OTHER ? 0 : FIELD_EXPLAINED);
    for (size_t i = 0; i < cited->people_count; i++) {
        const Field *field = cited->people[i].name.field;
        aspects |= field && (field->flags & flags) ? BIT(ASPECT_PEOPLE) : 0;
    }
    return aspects;
}

Match match_candidate(const Work *cited, const Candidate *candidate, bool is_covered,
                      WordPool *pool) {
    const Work *known = candidate->work;
    Match match = {.candidate = candidate, .comparison = compare_works(cited, known, NULL, pool)};
    match.kind = kind_of(cited, known, &match.comparison, is_covered, pool);
    match.faults = match.kind == MATCH_WORK
                       ? faults_of_publication(cited, known, &match.comparison, pool)
                       : faults_of_text(&match.comparison);
    match.unreadable = match.faults & unreadable_aspects(cited, &match.comparison);
    return match;
}

static int count_agreements(const Comparison *c) {
    int count = 0;
    for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
        count += agree_in(c, aspect);
    }
    return count;
}

// An identifier says which record is meant. Without one, the citation has the benefit of the doubt.
static int merit(const Match *match) {
    const Comparison *c = &match->comparison;
    bool is_named = agree_in(c, ASPECT_DOI) || agree_in(c, ASPECT_PMID);
    int faults = __builtin_popcountll(match->faults) + match_has_fault(match, ASPECT_TITLE);
    return (((int)match->kind * 2 + is_named) * ASPECT_COUNT - faults) * ASPECT_COUNT +
           count_agreements(c);
}

bool match_is_better(const Match *match, const Match *other) {
    return match->kind != MATCH_NONE && (other->kind == MATCH_NONE || merit(match) > merit(other));
}
