// Tags, indicators and subfields that MARC 21 does not define.
#include "check/marc/described.h"

static bool is_indicator(const Field *member) {
    return (member->flags & FIELD_DERIVED) != 0;
}

// MARC 21 leaves letters, and the digit 9 anywhere in a tag, to each library.
static bool is_local_tag(Slice tag) {
    return !slice_all(tag, is_digit) || slice_find_byte(tag, '9') != NOT_FOUND;
}

static void check_indicator(const Context *context, const Field *field, Slice name) {
    const Field *given = NULL;
    for (const Field *member = field + 1; member <= field + smaller(field->descendants, 2);
         member++) {
        given = slice_equals(member->name, name) ? member : given;
    }
    const FieldSpec *defined = spec_member(field->spec, name, false);
    if (defined ? spec_member(defined, given ? given->value : SLICE("#"), false) != NULL : !given) {
        return;
    }
    report_span(context, RULE_MARC_UNDEFINED, field, given ? given->span : field_name_span(field),
                "MARC 21 does not define %s as the %s indicator of %s",
                given ? quoted(context, given->value) : "a blank",
                slice_last(name) == '1' ? "first" : "second", labelled(context, field));
}

static void check_defined(const Context *context, const Field *field) {
    if (!is_described(field) && !is_local_tag(field->name)) {
        report_span(context, RULE_MARC_UNDEFINED, field, field_name_span(field),
                    "MARC 21 does not define tag %s; local fields have a 9 in their tag",
                    labelled(context, field));
    }
    if (field_has(field, TRAIT_LOCAL) || !(field->flags & FIELD_GROUP)) {
        return;
    }
    // Invenio leaves indicators blank or gives them meanings of its own.
    if (!format_fact(context->record->format, "free-indicators")) {
        check_indicator(context, field, SLICE("ind1"));
        check_indicator(context, field, SLICE("ind2"));
    }
    EACH_MEMBER (member, field) {
        if (!is_described(member) && !is_indicator(member) && !slice_is(member->name, "9")) {
            report_span(context, RULE_MARC_UNDEFINED, member, field_name_span(member),
                        "MARC 21 does not define subfield $%s in %s", shown(context, member->name),
                        labelled(context, field));
        }
    }
}

// Only the tags of bibliographic records are described, and the others are stubs.
static void check_tags(const Context *context) {
    if (format_fact(context->record->format, "free-tags")) {
        return;
    }
    EACH_TAG (field, context->record) {
        if (!context->record->stub && !(field->flags & FIELD_DERIVED)) {
            check_defined(context, field);
        }
    }
}

const Check CHECK_MARC_UNDEFINED = {
    .rules = RULE_LIST(RULE_MARC_UNDEFINED),
    .habits = BIT(HABIT_MARC),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_tags,
};
