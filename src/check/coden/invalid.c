// CODENs, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme CODEN_SCHEME = {
    .rule = RULE_CODEN_INVALID,
    .name = "CODEN",
    .label = "coden",
    .addresses = "",
    .fault_in = coden_fault,
};

static bool check_coden(const Context *context, const Field *field) {
    return check_scheme(context, field, &CODEN_SCHEME, field->value);
}

const Check CHECK_CODEN = {
    .rules = RULE_LIST(RULE_CODEN_INVALID),
    .roles = ROLES_INIT(ROLE_CODEN),
    .check_field = check_coden,
};
