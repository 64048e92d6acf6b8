// Fields that have no value, or only spaces and braces.
#include "check/field/required.h"

static bool is_empty(const Record *record, const Field *field) {
    if (field->flags & (FIELD_GROUP | FIELD_BARE | FIELD_DERIVED | FIELD_INDIRECT | FIELD_UNSURE)) {
        return false;
    }
    bool has_no_role = field_role(field) == ROLE_OTHER;
    return has_no_role ? field->value.size == 0 && record_is_tex(record)
                       : bare_value(record, field).size == 0;
}

static void check_empty_fields(const Context *context) {
    const Record *record = context->record;
    EACH_FIELD (field, record) {
        if (!is_empty(record, field) || field_has(field, TRAIT_LOCAL) ||
            field_is_among(field, ROLES(ROLE_KEY, ROLE_TYPE))) {
            continue;
        }
        Finding *finding = report_span(context, RULE_FIELD_EMPTY, field, field->whole,
                                       "%s has no value", labelled(context, field));
        if (can_do_without(record, field)) {
            fix_by_removal(context, finding, FIX_SAFE, "Remove the field", field);
        }
    }
}

const Check CHECK_EMPTY_FIELDS = {
    .rules = RULE_LIST(RULE_FIELD_EMPTY),
    .check_record = check_empty_fields,
};
