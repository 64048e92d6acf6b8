// One DOI twice in a list of references, or a work that cites itself.
#include "base/hash.h"
#include "check/check.h"
#include "check/first_seen.h"

static void check_cited_dois(const Context *context) {
    size_t count = count_references(context->record);
    if (count == 0) {
        return;
    }
    FirstSeen dois = first_seen_new(&context->batch->arena, count + 1);
    const Field *own = record_field(context->record, ROLE_DOI);
    if (is_usable(own)) {
        first_seen_add(&dois, hash_folded(own->value), own);
    }
    EACH_CHILD (child, context->record) {
        // A preferred citation restates the work, or one of its references.
        bool is_listed =
            child->role == ROLE_REFERENCE && !(child->spec && spec_has(child->spec, TRAIT_VARIANT));
        const Field *doi = is_listed ? record_field(child, ROLE_DOI) : NULL;
        const Field *first =
            is_usable(doi) ? first_seen_add(&dois, hash_folded(doi->value), doi) : NULL;
        if (first) {
            Context cited = {context->batch, child};
            Finding *finding =
                report_value(&cited, RULE_REFERENCE_REPEATED, doi, doi->value, "DOI %s is %s",
                             shown(context, doi->value),
                             first == own ? "the citing work's own" : "cited twice in one list");
            relate(context, finding, first->span, "the DOI is first given here");
        }
    }
}

const Check CHECK_REFERENCE_REPEATED = {
    .rules = RULE_LIST(RULE_REFERENCE_REPEATED),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_cited_dois,
};
