#include "check/date/mismatch.h"

void report_disagreement(const Context *context, const Field *field, Slice part, const Field *other,
                         const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Finding *finding = report_value(context, RULE_DATE_MISMATCH, field, part, "%s",
                                    arena_vformat(&context->batch->arena, format, arguments));
    va_end(arguments);
    relate(context, finding, other->span, "the other date is here");
}

void report_mismatch(const Context *context, const StatedDate *stated, const char *relation,
                     const StatedDate *other) {
    const Field *field = stated->field;
    report_disagreement(context, field, slice_trim(field->value), other->field, "%s %s %s %s %s",
                        labelled(context, field), period_shown(context, &stated->period), relation,
                        labelled(context, other->field), period_shown(context, &other->period));
}

static bool overlap(const Period *a, const Period *b) {
    const Date *a_end = part_is_known(a->end.year) ? &a->end : &a->start;
    const Date *b_end = part_is_known(b->end.year) ? &b->end : &b->start;
    return date_compare(&a->start, b_end) <= 0 && date_compare(&b->start, a_end) <= 0;
}

// A month in a field of its own, beside a single date that has another.
static void check_month_against_date(const Context *context, const Field *field,
                                     const StatedDate *date) {
    DatePart month = part_in(context, field);
    DatePart other = date->period.start.month;
    if (part_is_known(month) && part_is_known(other) && month.number >= 1 && month.number <= 12 &&
        other.number <= 12 && month.number != other.number &&
        slice_find_byte(date->field->value, '/') == NOT_FOUND) {
        report_disagreement(context, field, slice_trim(field->value), date->field,
                            "%s is %s, but %s %s is in %s", labelled(context, field),
                            month_name(month.number), labelled(context, date->field),
                            period_shown(context, &date->period), month_name(other.number));
    }
}

// biblatex lets `date` replace `year` and `month`. Elsewhere a year beside a date is often that of
// another event, such as the issue after an early view.
void check_parts_against_date(const Context *context, const Dates *dates, const Field *month) {
    const StatedDate *date = date_of(dates, TRAIT_ISSUED);
    if (!date || !stated_has(date, TRAIT_EDTF)) {
        return;
    }
    StatedDate year = dates->loose_issued;
    year.period.start = (Date){.year = year.period.start.year};
    year.period.end = (Date){.year = year.period.end.year};
    bool is_open = slice_find_byte(date->field->value, '/') != NOT_FOUND &&
                   !part_is_known(date->period.end.year);
    if (!overlap(&year.period, &date->period) &&
        (!is_open || date_compare(&year.period.start, &date->period.start) < 0)) {
        report_mismatch(context, &year, "differs from", date);
    } else if (month) {
        check_month_against_date(context, month, date);
    }
}

static bool is_stated_twice(const Record *record, const Field *date) {
    EACH_FIELD (field, record) {
        if (field != date && slice_equals(field->value, date->value)) {
            return true;
        }
    }
    return false;
}

// A registry works `issued` out as the earliest publication: in print, online or in some other way.
void check_issued_is_earliest(const Context *context, const Dates *dates) {
    const StatedDate *issued = date_of(dates, TRAIT_ISSUED);
    const StatedDate *print = date_of(dates, TRAIT_PRINT);
    const StatedDate *online = date_of(dates, TRAIT_ONLINE);
    if (!issued || (!print && !online) || field_role(issued->field) != ROLE_DATE_PARTS) {
        return;
    }
    int to_print = print ? date_compare(&issued->period.start, &print->period.start) : -1;
    int to_online = online ? date_compare(&issued->period.start, &online->period.start) : -1;
    if (to_print > 0 || to_online > 0 ||
        (to_print < 0 && to_online < 0 && !is_stated_twice(context->record, issued->field))) {
        bool online_first =
            !print || (online && date_compare(&online->period.start, &print->period.start) < 0);
        report_mismatch(context, issued, "differs from the earliest publication,",
                        online_first ? online : print);
    }
}
