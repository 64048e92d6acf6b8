// Links that biber follows and bibtex may not.
#include "check/check.h"

static bool is_before(const Batch *file, const Record *record, const Record *other) {
    // A record's key is a slice of its own file, which tells whether the two share one.
    uintptr_t key = (uintptr_t)record->id.data;
    return key >= (uintptr_t)file->text.data && key < (uintptr_t)slice_end(file->text) &&
           record->span.start < other->span.start;
}

// bibtex reads the file once, keeps only the entries that are wanted by then, and follows one step.
static void check_reach(const Context *context, const Field *field, Slice key,
                        const Record *parent) {
    const Record *record = context->record;
    if (field_has(field, TRAIT_LIST) ||
        (record->format->dialect && !format_fact(record->format, "inherits-one-step")) ||
        parent == record) {
        return;
    }
    const Field *onward = record_field_named(parent, field->spec->name);
    if (onward && onward->value.size > 0) {
        report_value(context, RULE_LINK_FRAGILE, field, key,
                     "%s has a %s of its own, which bibtex does not follow", quoted(context, key),
                     labelled(context, field));
    } else if (is_before(context->batch, parent, record)) {
        report_value(context, RULE_LINK_FRAGILE, field, key,
                     "%s stands above this entry, where bibtex finds it only if it is cited too; "
                     "move it below",
                     quoted(context, key));
    }
}

static void check_links(const Context *context) {
    EACH_LINK (link, context->record) {
        if (link->kind == LINK_NAMED && link->target && field_has(link->field, TRAIT_INHERITS)) {
            check_reach(context, link->field, link->key, link->target);
        }
    }
}

const Check CHECK_LINK_FRAGILE = {
    .rules = RULE_LIST(RULE_LINK_FRAGILE),
    .roles = ROLES_INIT(ROLE_LINK),
    .check_record = check_links,
};
