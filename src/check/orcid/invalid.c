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
    if (check_scheme(context, field, &ORCID_SCHEME, field->value)) {
        return true;
    }
    bool is_for_tests =
        slice_find(slice_head(field->value, sizeof "https://sandbox."), "sandbox.") != NOT_FOUND;
    if (is_for_tests) {
        report_identifier(context, field, &ORCID_SCHEME, field->value,
                          "is of ORCID's test system, and names no one");
    }
    return is_for_tests;
}

const Check CHECK_ORCID = {
    .rules = RULE_LIST(RULE_ORCID_INVALID),
    .roles = ROLES_INIT(ROLE_ORCID),
    .check_field = check_orcid,
};
