// PMIDs, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme PMID_SCHEME = {
    .rule = RULE_PMID_INVALID,
    .name = "PMID",
    .label = "pmid",
    .addresses = "pubmed.ncbi.nlm.nih.gov/ ncbi.nlm.nih.gov/pubmed/",
    .fault_in = pmid_fault,
};

static bool check_pmid(const Context *context, const Field *field) {
    return check_scheme(context, field, &PMID_SCHEME, field->value);
}

const Check CHECK_PMID = {
    .rules = RULE_LIST(RULE_PMID_INVALID),
    .roles = ROLES_INIT(ROLE_PMID),
    .check_field = check_pmid,
};
