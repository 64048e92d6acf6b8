#include "check/work/retracted.h"

#include "check/check.h"
#include "check/work/notice.h"
#include "check/work/source.h"

static const char *const STATES[] = {[NOTICE_CONCERN] = "is under an expression of concern",
                                     [NOTICE_WITHDRAWN] = "has been withdrawn",
                                     [NOTICE_RETRACTED] = "has been retracted"};

void report_notice(const Context *context, const Work *cited, const Candidate *candidate) {
    const Field *own;
    if (notice_in_record(context->record, &own) >= candidate->notice) {
        return;
    }
    report_written(context, RULE_WORK_RETRACTED, title_of(cited), "%s says that this work %s%s",
                   candidate->notice_source ? candidate->notice_source : candidate->source,
                   STATES[candidate->notice],
                   candidate->notice_link.size > 0 ? bracketed_link(context, candidate->notice_link)
                                                   : link_to(context, candidate));
}

static void check_own_notice(const Context *context) {
    const Field *field = NULL;
    Notice notice = notice_in_record(context->record, &field);
    // A list of retractions has nothing else in it.
    if (notice != NOTICE_NONE && !format_has(context->record->format, HABIT_REPEATS_WORKS)) {
        report_span(context, RULE_WORK_RETRACTED, field, field->span, "%s says that this work %s",
                    labelled(context, field), STATES[notice]);
    }
}

// Every record and reference has a title, so one without other signs is not searched whole.
static bool check_title(const Context *context, const Field *field) {
    const Record *record = context->record;
    if (notice_in_title(field->value) != NOTICE_NONE &&
        !roles_meet(record->roles, ROLES(NOTICE_ROLES)) &&
        record_field(record, ROLE_TITLE) == field) {
        check_own_notice(context);
    }
    return false;
}

const Check CHECK_NOTICE_IN_FIELDS = {
    .rules = RULE_LIST(RULE_WORK_RETRACTED),
    .roles = ROLES_INIT(NOTICE_ROLES),
    .check_record = check_own_notice,
};

const Check CHECK_NOTICE_IN_TITLE = {
    .rules = RULE_LIST(RULE_WORK_RETRACTED),
    .roles = ROLES_INIT(ROLE_TITLE),
    .check_field = check_title,
};
