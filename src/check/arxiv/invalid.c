// arXiv numbers, in the fields that are meant for them.
#include "check/identifier/scheme.h"

const Scheme ARXIV_SCHEME = {
    .rule = RULE_ARXIV_INVALID,
    .name = "arXiv number",
    .label = "arxiv",
    .addresses = "arxiv.org/abs/",
    .fault_in = arxiv_fault,
};

static bool check_arxiv(const Context *context, const Field *field) {
    return check_scheme(context, field, &ARXIV_SCHEME, field->value);
}

const Check CHECK_ARXIV = {
    .rules = RULE_LIST(RULE_ARXIV_INVALID),
    .roles = ROLES_INIT(ROLE_ARXIV),
    .check_field = check_arxiv,
};
