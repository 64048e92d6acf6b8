// A record's list of cited references as a whole, and references that cite nothing.
#include "base/hash.h"
#include "check/checks.h"
#include "check/tally.h"
#include "check/value.h"

#define LABEL_ROLES (BIT(ROLE_KEY) | BIT(ROLE_TYPE))

static void check_not_empty(const Context *context) {
    const Record *record = context->record;
    EACH_FIELD (field, record) {
        if (field->value.size > 0 && !(BIT(field_role(field)) & LABEL_ROLES) &&
            !field_has(field, TRAIT_UNKNOWN)) {
            return;
        }
    }
    if (!record->damaged && !record->children) {
        report_span(context, RULE_REFERENCE_EMPTY, NULL, record->head.span,
                    "the reference says nothing of the cited work; give its text or DOI");
    }
}

// Some publishers give a whole list one key, which is one fault and is reported once.
static void check_keys(const Context *context, size_t count) {
    Tally reported = {0};
    Tally keys = tally_new(&context->batch->arena, count);
    EACH_CHILD (child, context->record) {
        if (child->role != ROLE_REFERENCE || child->id.size == 0 ||
            !record_has_role(child, ROLE_KEY)) {
            continue;
        }
        uint64_t hash = hash_slice(child->id);
        const Record *first = tally_add(&keys, hash, child);
        if (first && !reported.slots) {
            reported = tally_new(&context->batch->arena, count);
        }
        if (first && !tally_add(&reported, hash, child)) {
            Finding *finding = report_span(&(Context){context->batch, child}, RULE_DUPLICATE_KEY,
                                           record_field(child, ROLE_KEY), child->head.span,
                                           "key %s is already that of reference number %zu",
                                           quoted(context, child->id), first->number);
            relate(context, finding, first->head.span, "the key is first used here");
        }
    }
}

static void check_cited_dois(const Context *context, size_t count) {
    Tally dois = tally_new(&context->batch->arena, count + 1);
    const Field *own = record_field(context->record, ROLE_DOI);
    if (is_usable(own)) {
        tally_add(&dois, hash_folded(own->value), own);
    }
    EACH_CHILD (child, context->record) {
        const Field *doi = child->role == ROLE_REFERENCE ? record_field(child, ROLE_DOI) : NULL;
        const Field *first = is_usable(doi) ? tally_add(&dois, hash_folded(doi->value), doi) : NULL;
        if (first) {
            Finding *finding =
                report_value(&(Context){context->batch, child}, RULE_REFERENCE_REPEATED, doi,
                             doi->value, "DOI %s is %s", shown(context, doi->value),
                             first == own ? "the citing work's own" : "cited twice in one list");
            relate(context, finding, first->span, "the DOI is first given here");
        }
    }
}

static void check_count(const Context *context, size_t count) {
    EACH_FIELD (field, context->record) {
        if (field_role(field) != ROLE_REFERENCE_COUNT || !is_usable(field)) {
            continue;
        }
        int64_t stated = slice_number(slice_trim(field->value));
        if (stated >= 0 && (uint64_t)stated != count) {
            report_value(context, RULE_REFERENCE_COUNT, field, field->value,
                         "%s is %s, but the list has %zu", labelled(context, field),
                         shown(context, field->value), count);
            return;
        }
    }
}

void check_references(const Context *context) {
    const Record *record = context->record;
    if (record->role == ROLE_REFERENCE) {
        check_not_empty(context);
    }
    size_t count = 0;
    EACH_CHILD (child, record) {
        count += child->role == ROLE_REFERENCE;
    }
    if (count == 0) {
        return;
    }
    check_keys(context, count);
    if (rule_is_on(context, RULE_REFERENCE_REPEATED)) {
        check_cited_dois(context, count);
    }
    if (record_has_role(record, ROLE_REFERENCE_COUNT) && !record->damaged) {
        check_count(context, count);
    }
}
