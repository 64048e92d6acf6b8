// Cited references that cite nothing.
#include "check/check.h"

static void check_not_empty(const Context *context) {
    const Record *record = context->record;
    EACH_FIELD (field, record) {
        if (field->value.size > 0 && !field_is_among(field, ROLES(ROLE_KEY, ROLE_TYPE)) &&
            !field_has(field, TRAIT_UNKNOWN)) {
            return;
        }
    }
    if (!record->damaged && !record->children) {
        report_span(context, RULE_REFERENCE_EMPTY, NULL, record->head.span,
                    "the reference says nothing of the cited work; give its text or DOI");
    }
}

const Check CHECK_REFERENCE_EMPTY = {
    .rules = RULE_LIST(RULE_REFERENCE_EMPTY),
    .records = ROLES_INIT(ROLE_REFERENCE),
    .check_record = check_not_empty,
};
