// ROR IDs, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme ROR_SCHEME = {
    .rule = RULE_ROR_INVALID,
    .name = "ROR ID",
    .label = "ror",
    .addresses = "ror.org/",
    .fault_in = ror_fault,
};

static bool check_ror(const Context *context, const Field *field) {
    return check_scheme(context, field, &ROR_SCHEME, field->value);
}

const Check CHECK_ROR = {
    .rules = RULE_LIST(RULE_ROR_INVALID),
    .roles = ROLES_INIT(ROLE_ROR),
    .check_field = check_ror,
};
