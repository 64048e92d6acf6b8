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

// A faulty exporter once printed a program's own description of the class: id='cs.CL' full_name=….
static bool check_class(const Context *context, const Field *field) {
    if (slice_find_byte(field->value, '=') == NOT_FOUND) {
        return false;
    }
    Finding *finding =
        report_value(context, RULE_ARXIV_INVALID, field, field->value,
                     "%s is not a subject class, such as cs.CL", quoted(context, field->value));
    Slice rest = field->value;
    if (slice_skip(&rest, "id='")) {
        fix_value(context, finding, FIX_SAFE, "Keep the class alone", field, field->value,
                  slice_split(&rest, '\''));
    }
    return true;
}

const Check CHECK_ARXIV_CLASS = {
    .rules = RULE_LIST(RULE_ARXIV_INVALID),
    .roles = ROLES_INIT(ROLE_SUBJECT_CLASS),
    .check_field = check_class,
};
