// Types that a format does not have.
#include "check/field/required.h"
#include "check/field/typo.h"

static Slice type_meant(const Format *format, Slice typed) {
    Slice synonym = fact_paired_with(format, "type-synonyms", typed);
    if (synonym.data || typed.size < 4) {
        return synonym;
    }
    Nearest nearest = search_for_name(typed);
    for (const TypeSpec *type = format->types; type->name.data; type++) {
        nearest_offer(&nearest, type->name);
    }
    return nearest.best;
}

static bool has_all_for(const Context *context, const TypeSpec *type) {
    const char *const *required = type->required;
    while (*required && requirement_is_met(context, slice_of(*required))) {
        required++;
    }
    return !*required;
}

static void report_unknown_type(const Context *context) {
    const Record *record = context->record;
    Slice meant = type_meant(record->format, record->type_name);
    const char *name = quoted(context, record->type_name);
    Finding *finding;
    if (meant.data) {
        finding = report_span(context, RULE_TYPE_UNKNOWN, NULL, record->type_span,
                              "type %s is unknown; did you mean %s?", name, quoted(context, meant));
        // An entry that lacks what the type requires may have been meant as another.
        if (has_all_for(context, format_type(record->format, meant))) {
            fix_source(context, finding, FIX_UNSAFE, "Correct the type", record->type_span, meant);
        }
    } else {
        finding =
            report_span(context, RULE_TYPE_UNKNOWN, NULL, record->type_span,
                        "type %s is unknown, so the %s", name,
                        record_is_tex(record) ? "entry is treated as \"misc\""
                                              : "record is not cited in the form of its kind");
    }
    finding->subject = record->type_name;
}

static void check_type(const Context *context) {
    const Record *record = context->record;
    if (!record->type && record->type_name.size > 0 && !record->damaged &&
        !names_include(&context->batch->settings->types, record->type_name)) {
        report_unknown_type(context);
    }
    // A tagged record begins with its type.
    const Field *first = record->fields;
    if (!record->spec && !record_is_tex(record) && !record->damaged && record->field_count > 0 &&
        field_role(first) == ROLE_TYPE && first->value.size == 0) {
        report_span(context, RULE_TYPE_UNKNOWN, first, record->head.span,
                    "%s is empty, so the record is not cited in the form of its kind",
                    labelled(context, first));
    }
}

const Check CHECK_TYPE_UNKNOWN = {
    .rules = RULE_LIST(RULE_TYPE_UNKNOWN),
    .habits = BIT(HABIT_CLOSED_MODEL) | BIT(HABIT_CLOSED_TYPES),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_type,
};
