#include "check/work/retracted.h"

#include "check/work/source.h"

void report_notice(const Context *context, const Work *cited, const Candidate *candidate) {
    static const char *const STATES[] = {[NOTICE_CONCERN] = "is under an expression of concern",
                                         [NOTICE_WITHDRAWN] = "has been withdrawn",
                                         [NOTICE_RETRACTED] = "has been retracted"};
    report_written(context, RULE_WORK_RETRACTED, title_of(cited), "%s says that this work %s%s",
                   candidate->notice_source ? candidate->notice_source : candidate->source,
                   STATES[candidate->notice],
                   candidate->notice_link.size > 0 ? bracketed_link(context, candidate->notice_link)
                                                   : link_to(context, candidate));
}
