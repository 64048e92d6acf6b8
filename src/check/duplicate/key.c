#include "check/duplicate/key.h"

#include "base/hash.h"
#include "check/check.h"
#include "check/first_seen.h"

Finding *report_repeated_key(const Context *context, const Field *field, Span span, Slice key,
                             const char *owner) {
    return report_span(context, RULE_DUPLICATE_KEY, field, span, "key %s is already that of %s",
                       quoted(context, key), owner);
}

// Some publishers give a whole list one key, which is one fault and is reported once.
static void check_keys(const Context *context) {
    size_t count = count_references(context->record);
    if (count == 0) {
        return;
    }
    FirstSeen reported = {0};
    FirstSeen keys = first_seen_new(&context->batch->arena, count);
    EACH_CHILD (child, context->record) {
        if (child->role != ROLE_REFERENCE || child->id.size == 0 ||
            !record_has_role(child, ROLE_KEY)) {
            continue;
        }
        uint64_t hash = hash_slice(child->id);
        const Record *first = first_seen_add(&keys, hash, child);
        if (first && !reported.slots) {
            reported = first_seen_new(&context->batch->arena, count);
        }
        if (first && !first_seen_add(&reported, hash, child)) {
            Context cited = {context->batch, child};
            Finding *finding = report_repeated_key(
                &cited, record_field(child, ROLE_KEY), child->head.span, child->id,
                arena_format(&context->batch->arena, "reference number %zu", first->number));
            relate(context, finding, first->head.span, "the key is first used here");
        }
    }
}

// To bibtex an alias is nothing, so it is a fault only where biber is known to read it.
static void check_aliases(const Context *context) {
    EACH_LINK (link, context->record) {
        if (link->kind == LINK_ALIAS && context->record->format->dialect) {
            report_value(context, RULE_DUPLICATE_KEY, link->field, link->key,
                         "alias %s already stands for %s, so biber ignores it",
                         quoted(context, link->key), quoted(context, link->target->id));
        }
    }
}

const Check CHECK_ALIASES = {
    .rules = RULE_LIST(RULE_DUPLICATE_KEY),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_aliases,
};

const Check CHECK_REFERENCE_KEYS = {
    .rules = RULE_LIST(RULE_DUPLICATE_KEY),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_keys,
};
