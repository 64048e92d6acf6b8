#include "check/name/malformed.h"

void report_malformed_names(const Faults *faults, Slice name, const char *fault) {
    const Context *context = faults->context;
    Slice mended = faults_mended(faults, name);
    bool is_known = !slice_equals(mended, name);
    Finding *finding = report_value(
        context, RULE_NAME_MALFORMED, faults->field, name, "%s in %s %s%s%s%s",
        quoted(context, name), labelled(context, faults->field), fault, is_known ? "; write " : "",
        is_known ? quoted(context, mended) : "", faults_others(faults));
    faults_fix(faults, finding, "Mend the list of names");
}

bool check_dangling_comma(const Context *context, const Field *field) {
    Slice name = field->value;
    if (slice_last(name) != ',' || name.size == 1) {
        return false;
    }
    Finding *finding =
        report_value(context, RULE_NAME_MALFORMED, field, name, "%s in %s ends with a comma",
                     quoted(context, name), labelled(context, field));
    while (slice_last(name) == ',' || is_space(slice_last(name))) {
        name.size--;
    }
    fix_value(context, finding, FIX_SAFE, "Remove the comma", field, value_after(field, name),
              SLICE(""));
    return true;
}

bool person_has_name(const Field *person) {
    for (const Field *part = person; part <= person + person->descendants; part++) {
        if (field_is_among(part, ROLES(NAME_ROLES)) &&
            (slice_trim(part->value).size > 0 || (part->flags & FIELD_UNSURE))) {
            return true;
        }
    }
    return false;
}

static void check_people(const Context *context) {
    const Record *record = context->record;
    if (record->damaged) {
        return;
    }
    const Field *end = record->fields + record->field_count;
    for (const Field *field = record->fields; field < end; field++) {
        if (field_role(field) != ROLE_PERSON) {
            continue;
        }
        if ((field->flags & FIELD_GROUP) && !person_has_name(field)) {
            report_span(context, RULE_NAME_MALFORMED, field, field->whole,
                        "%s has a person with no name", labelled(context, field));
        }
        field += field->descendants;
    }
}

const Check CHECK_NAMELESS_PEOPLE = {
    .rules = RULE_LIST(RULE_NAME_MALFORMED),
    .roles = ROLES_INIT(ROLE_PERSON),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_people,
};
