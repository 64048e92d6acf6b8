// One person's name in a field of its own, or one part of it.
#include "check/field/placeholder.h"
#include "check/name/et_al.h"
#include "check/name/implausible.h"
#include "check/name/malformed.h"
#include "check/name/organisation.h"
#include "check/name/separator.h"
#include "check/name/suspect.h"
#include "value/name.h"
#include "value/name_words.h"

static bool check_organisation(const Context *context, const Field *field) {
    Slice given = field->value;
    if (field_role(field) == ROLE_PERSON) {
        Slice family = name_take_part(&given);
        return check_organisation_in_parts(context, field, slice_trim(given), family);
    }
    const Field *other = field_role(field) == ROLE_FAMILY ? other_name_part(field) : NULL;
    return other && check_organisation_in_parts(context, field, other->value, field->value);
}

// The whole name, as "Doe, John", if the field is a family name beside a given one.
static Slice whole_name(const Context *context, const Field *field) {
    const Field *given = field_role(field) == ROLE_FAMILY && slice_is(field->value, "Doe")
                             ? other_name_part(field)
                             : NULL;
    return given ? slice_of(arena_format(&context->batch->arena, "%.*s, %.*s",
                                         SLICE_PRINTF(field->value), SLICE_PRINTF(given->value)))
                 : field->value;
}

// Returns whether a name that is well formed is not a person's, or not rightly parted.
static bool check_words(const Context *context, const Field *field) {
    if (field_role(field) == ROLE_ORGANISATION || field_has(field, TRAIT_VARIANT)) {
        return false;
    }
    if (name_is_stand_in(whole_name(context, field))) {
        report_placeholder_part(context, field, field->value);
        return true;
    }
    if (check_organisation(context, field)) {
        return true;
    }
    Implausible found = {.faults = {.context = context, .field = field}};
    if (add_implausible_in_field(&found, field->value)) {
        report_implausible(&found);
    }
    return found.faults.count > 0;
}

static bool check_one_name(const Context *context, const Field *field) {
    if (field_has(field, TRAIT_FREE) || field_has(field, TRAIT_ISBD)) {
        return false;
    }
    Role role = field_role(field);
    Slice name = check_et_al_in_field(context, field);
    bool is_ordinary = name_is_ordinary(name);
    if (role == ROLE_PERSON && !is_ordinary && check_several_people(context, field, name)) {
        return true;
    }
    if (name.size < field->value.size ||
        ((role == ROLE_GIVEN || role == ROLE_FAMILY) && check_dangling_comma(context, field))) {
        return true;
    }
    if (!is_ordinary && check_words(context, field)) {
        return false;
    }
    if ((role == ROLE_PERSON || role == ROLE_FAMILY) &&
        is_worth_seeking(context, RULE_NAME_SUSPECT)) {
        check_suspect_name(context, field, name);
    }
    return false;
}

const Check CHECK_ONE_NAME = {
    .rules = RULE_LIST(RULE_NAME_ET_AL, RULE_NAME_MALFORMED, RULE_NAME_SEPARATOR, RULE_NAME_SUSPECT,
                       RULE_NAME_IMPLAUSIBLE, RULE_NAME_ORGANISATION, RULE_FIELD_PLACEHOLDER),
    .roles = ROLES_INIT(ROLE_PERSON, ROLE_GIVEN, ROLE_FAMILY, ROLE_ORGANISATION),
    .check_field = check_one_name,
};
