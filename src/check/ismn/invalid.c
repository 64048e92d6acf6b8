// ISMNs, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme ISMN_SCHEME = {
    .rule = RULE_ISMN_INVALID,
    .name = "ISMN",
    .label = "ismn",
    .addresses = "",
    .fault_in = ismn_fault,
};

static bool check_ismn(const Context *context, const Field *field) {
    return check_scheme(context, field, &ISMN_SCHEME, field->value);
}

const Check CHECK_ISMN = {
    .rules = RULE_LIST(RULE_ISMN_INVALID),
    .roles = ROLES_INIT(ROLE_ISMN),
    .check_field = check_ismn,
};
