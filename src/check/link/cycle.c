// Records that inherit from themselves.
#include "check/check.h"

static void check_cycles(const Context *context) {
    EACH_LINK (link, context->record) {
        if (link->closes_cycle) {
            report_value(context, RULE_LINK_CYCLE, link->field, link->key, "%s names %s, which %s",
                         labelled(context, link->field), quoted(context, link->key),
                         link->target == context->record ? "is this entry itself"
                                                         : "in turn inherits from this entry");
        }
    }
}

const Check CHECK_LINK_CYCLE = {
    .rules = RULE_LIST(RULE_LINK_CYCLE),
    .roles = ROLES_INIT(ROLE_LINK),
    .check_record = check_cycles,
};
