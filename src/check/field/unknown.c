// Fields that a format does not have, and that are no slip for one that it has.
#include "check/field/typo.h"

static bool is_expected(const Context *context, const Field *field) {
    bool is_annotation = slice_find_folded(field->name, "+an") != NOT_FOUND;
    return is_annotation || names_include(&context->batch->settings->fields, field->name);
}

static void check_unknown_fields(const Context *context) {
    if (context->record->damaged) {
        return;
    }
    Typos typos;
    find_typos(context, &typos);
    size_t next_typo = 0;
    EACH_FIELD (field, context->record) {
        if (next_typo < typos.count && typos.items[next_typo].field == field) {
            next_typo++;
        } else if (field_has(field, TRAIT_UNKNOWN) && !is_expected(context, field)) {
            report_span(context, RULE_FIELD_UNKNOWN, field, field_name_span(field),
                        "field %s is unknown, and standard styles ignore it",
                        quoted(context, field->name));
        }
    }
}

const Check CHECK_FIELD_UNKNOWN = {
    .rules = RULE_LIST(RULE_FIELD_UNKNOWN),
    .habits = BIT(HABIT_CLOSED_MODEL),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_unknown_fields,
};
