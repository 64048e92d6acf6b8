// PMCIDs, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme PMCID_SCHEME = {
    .rule = RULE_PMCID_INVALID,
    .name = "PMCID",
    .label = "pmcid",
    .addresses = "pmc.ncbi.nlm.nih.gov/articles/ ncbi.nlm.nih.gov/pmc/articles/",
    .fault_in = pmcid_fault,
};

static bool check_pmcid(const Context *context, const Field *field) {
    return check_scheme(context, field, &PMCID_SCHEME, field->value);
}

const Check CHECK_PMCID = {
    .rules = RULE_LIST(RULE_PMCID_INVALID),
    .roles = ROLES_INIT(ROLE_PMCID),
    .check_field = check_pmcid,
};
