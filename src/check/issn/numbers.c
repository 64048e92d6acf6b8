// The fields that are meant for ISSNs, which are read by the same code as ISBNs.
#include "check/isbn/numbers.h"

static bool check_issn(const Context *context, const Field *field) {
    return !issn_is_plain(field->value) &&
           check_numbers(context, field, bare_value(context->record, field), NUMBER_ISSN);
}

const Check CHECK_ISSN = {
    .rules = RULE_LIST(RULE_ISSN_CHECKSUM, RULE_ISSN_FORMAT, RULE_ISSN_HYPHENATION,
                       RULE_FIELD_MISPLACED, RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_ISSN),
    .check_field = check_issn,
};
