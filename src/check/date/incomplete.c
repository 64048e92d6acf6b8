// A month without a year.
#include "check/check.h"
#include "value/date.h"

static bool has_year(const Record *record) {
    for (int depth = 0; record && depth <= MOST_ANCESTORS; record = record->parent, depth++) {
        EACH_FIELD (field, record) {
            if ((field_role(field) == ROLE_YEAR || field_role(field) == ROLE_DATE) &&
                field_has(field, TRAIT_ISSUED)) {
                return true;
            }
        }
    }
    return record != NULL;
}

static bool check_month_has_year(const Context *context, const Field *field) {
    Slice text = field->value;
    DatePart year;
    if (!context->record->damaged && !has_year(context->record) && !years_take(&text, &year)) {
        report_value(context, RULE_DATE_INCOMPLETE, field, field->value,
                     "month %s has no year to go with it", quoted(context, field->value));
    }
    return false;
}

const Check CHECK_MONTH_HAS_YEAR = {
    .rules = RULE_LIST(RULE_DATE_INCOMPLETE),
    .roles = ROLES_INIT(ROLE_MONTH),
    .habits = BIT(HABIT_TEX),
    .traits = BIT(TRAIT_ISSUED),
    .check_field = check_month_has_year,
};
