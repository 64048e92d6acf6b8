// The stated number of references against the length of their list.
#include "check/check.h"

static void check_count(const Context *context) {
    size_t count = count_references(context->record);
    if (count == 0 || context->record->damaged) {
        return;
    }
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

const Check CHECK_REFERENCE_COUNT = {
    .rules = RULE_LIST(RULE_REFERENCE_COUNT),
    .roles = ROLES_INIT(ROLE_REFERENCE_COUNT),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_count,
};
