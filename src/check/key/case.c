// Keys that differ only in case. Where the format takes such keys for one, they are duplicates.
#include "check/check.h"

static void check_case(const Context *context) {
    const Record *record = context->record;
    EACH_LINK (link, record) {
        if (link->kind == LINK_CASE_TWIN && !format_has(record->format, HABIT_FOLDED_KEYS)) {
            Finding *finding =
                report_span(context, RULE_KEY_CASE, NULL, record->head.span,
                            "the key differs from %s only in case, so bibtex takes the two for one",
                            quoted(context, link->target->id));
            if (record->format->dialect) {
                demote_to_note(context, finding);
            }
        }
    }
}

const Check CHECK_KEY_CASE = {
    .rules = RULE_LIST(RULE_KEY_CASE),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_case,
};
