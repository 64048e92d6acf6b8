#include "works/compare.h"

#include "works/containers.h"
#include "works/numbers.h"

static uint8_t compare_marks(uint32_t a, uint32_t b) {
    return a && b ? (a == b ? AGREEMENT_SAME : AGREEMENT_DIFFERENT)
                  : (a || b ? AGREEMENT_UNKNOWN : AGREEMENT_ABSENT);
}

static void compare_all_marks(Comparison *c) {
    for (Aspect aspect = 0; aspect < MARK_COUNT; aspect++) {
        c->aspects[aspect] = compare_marks(c->a.marks[aspect], c->b.marks[aspect]);
    }
    c->aspects[ASPECT_LANGUAGE] = compare_marks(c->a.language, c->b.language);
    c->aspects[ASPECT_DOI] = compare_marks(c->a.doi, c->b.doi);
}

Comparison compare_sketches(const Sketch *a, const Sketch *b, const Format *format) {
    Comparison c = {.a = *a, .b = *b};
    compare_all_marks(&c);
    c.relation = relation_of(&c, format);
    return c;
}

static uint8_t compare_identifiers(const Work *a, const Work *b, Part part) {
    bool is_same =
        slice_equals_folded(slice_trim(work_text(a, part)), slice_trim(work_text(b, part)));
    return compare_marks(work_has(a, part), work_has(b, part) ? 2U - is_same : 0);
}

static void compare_texts(Comparison *c, const Work *a, const Work *b, WordPool *pool) {
    c->title = titles_compare(a, b, pool);
    c->aspects[ASPECT_TITLE] = (uint8_t)c->title.agreement;
    c->people = people_compare(a, b, pool);
    c->aspects[ASPECT_PEOPLE] = (uint8_t)c->people.agreement;
    if (c->people.fewer > 0) {
        c->aspects[ASPECT_FIRST_AUTHOR] = (uint8_t)c->people.first;
    }
    // The marks of containers are mere initials, so even equal ones prove nothing.
    if (work_has(a, PART_CONTAINER) || work_has(b, PART_CONTAINER)) {
        c->aspects[ASPECT_CONTAINER] = (uint8_t)containers_compare(a, b, pool);
    }
    if (differ_in(c, ASPECT_YEAR)) {
        c->aspects[ASPECT_YEAR] = (uint8_t)years_compare(a, b, pool);
    }
    if (differ_in(c, ASPECT_VOLUME)) {
        c->aspects[ASPECT_VOLUME] = (uint8_t)volumes_compare(a, b);
    }
    if (differ_in(c, ASPECT_FIRST_PAGE)) {
        c->aspects[ASPECT_FIRST_PAGE] = (uint8_t)first_pages_compare(a, b, pool);
    }
    c->aspects[ASPECT_ARXIV] = compare_identifiers(a, b, PART_ARXIV);
    c->aspects[ASPECT_PMID] = compare_identifiers(a, b, PART_PMID);
}

Comparison compare_works(const Work *a, const Work *b, const Format *format, WordPool *pool) {
    arena_reset(&pool->arena);
    Comparison c = {.is_whole = true};
    sketch_work(a, NULL, &pool->scratch, &c.a);
    sketch_work(b, NULL, &pool->scratch, &c.b);
    compare_all_marks(&c);
    compare_texts(&c, a, b, pool);
    c.relation = relation_of(&c, format);
    return c;
}
