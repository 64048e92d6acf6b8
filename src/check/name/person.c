// One person's name in a field of its own, or one part of it.
#include "check/name/et_al.h"
#include "check/name/malformed.h"
#include "check/name/separator.h"
#include "check/name/suspect.h"

static bool check_one_name(const Context *context, const Field *field) {
    if (field_has(field, TRAIT_FREE) || field_has(field, TRAIT_ISBD)) {
        return false;
    }
    Role role = field_role(field);
    Slice name = check_et_al_in_field(context, field);
    if (role == ROLE_PERSON && check_several_people(context, field, name)) {
        return true;
    }
    if (name.size < field->value.size ||
        ((role == ROLE_GIVEN || role == ROLE_FAMILY) && check_dangling_comma(context, field))) {
        return true;
    }
    if ((role == ROLE_PERSON || role == ROLE_FAMILY) &&
        is_worth_seeking(context, RULE_NAME_SUSPECT)) {
        check_suspect_name(context, field, name);
    }
    return false;
}

const Check CHECK_ONE_NAME = {
    .rules =
        RULE_LIST(RULE_NAME_ET_AL, RULE_NAME_MALFORMED, RULE_NAME_SEPARATOR, RULE_NAME_SUSPECT),
    .roles = ROLES_INIT(ROLE_PERSON, ROLE_GIVEN, ROLE_FAMILY, ROLE_ORGANISATION),
    .check_field = check_one_name,
};
