// ORCID iDs, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme ORCID_SCHEME = {
    .rule = RULE_ORCID_INVALID,
    .name = "ORCID iD",
    .label = "orcid",
    .addresses = "orcid.org/ sandbox.orcid.org/",
    .fault_in = orcid_fault,
};

static bool check_orcid(const Context *context, const Field *field) {
    return check_scheme(context, field, &ORCID_SCHEME, field->value);
}

const Check CHECK_ORCID = {
    .rules = RULE_LIST(RULE_ORCID_INVALID),
    .roles = ROLES_INIT(ROLE_ORCID),
    .check_field = check_orcid,
};
