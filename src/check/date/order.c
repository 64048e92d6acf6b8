#include "check/date/order.h"

bool period_is_in_order(const Context *context, const StatedDate *stated, Slice text) {
    if (date_compare(&stated->period.start, &stated->period.end) <= 0) {
        return true;
    }
    report_value(context, RULE_DATE_ORDER, stated->field, text, "%s %s ends before it starts",
                 labelled(context, stated->field), quoted(context, text));
    return false;
}

void report_early_reprint(const Context *context, const Field *field, DatePart reprint,
                          DatePart original) {
    report_value(context, RULE_DATE_ORDER, field, field->value,
                 "%s dates the reprint %d, before its original of %d",
                 quoted(context, field->value), reprint.number, original.number);
}

static void report_order(const Context *context, const char *what, const StatedDate *stated,
                         const char *relation, const StatedDate *other) {
    const Field *field = stated->field;
    Finding *finding = report_value(context, RULE_DATE_ORDER, field, slice_trim(field->value),
                                    "%s %s, %s %s", what, period_shown(context, &stated->period),
                                    relation, period_shown(context, &other->period));
    relate(context, finding, other->field->span, "the other date is here");
}

void check_order(const Context *context, const Dates *dates) {
    static const struct {
        Trait earlier;
        Trait later;
        const char *what;
        const char *relation;
    } SEQUENCES[] = {
        {TRAIT_EVENT_START, TRAIT_EVENT_END, "the event ends", "before it starts,"},
        {TRAIT_CREATED, TRAIT_DEPOSITED, "the record was deposited", "before it was created,"},
        {TRAIT_RECEIVED, TRAIT_ACCEPTED, "the work was accepted", "before it was received,"},
    };
    for (size_t i = 0; i < COUNT(SEQUENCES); i++) {
        const StatedDate *earlier = date_of(dates, SEQUENCES[i].earlier);
        const StatedDate *later = date_of(dates, SEQUENCES[i].later);
        if (earlier && later && date_compare(&earlier->period.start, &later->period.start) > 0) {
            report_order(context, SEQUENCES[i].what, later, SEQUENCES[i].relation, earlier);
        }
    }
    // A work may be online the year before it is published.
    const StatedDate *accessed = date_of(dates, TRAIT_ACCESSED);
    const StatedDate *issued = date_of(dates, TRAIT_ISSUED);
    if (accessed && issued &&
        accessed->period.start.year.number + 2 <= issued->period.start.year.number) {
        report_order(context, "the work was accessed", accessed, "years before it was published,",
                     issued);
    }
}
