#include "check/date/format.h"

// How to write a date that cannot be rewritten for certain.
static const char *advice_on(const Context *context, const StatedDate *stated, Slice text) {
    Period period = {0};
    if (stated_has(stated, TRAIT_COMPACT)) {
        return text.size > sizeof "YYYY-MM-DD" ? "write it as YYYYMMDDhhmmss.f"
                                               : "write it as YYYYMMDD";
    }
    if (date_read_ambiguous(text, &period.start)) {
        Period other = {.start = {period.start.year, period.start.day, period.start.month}};
        return arena_format(&context->batch->arena, "write %s or %s, whichever is meant",
                            period_shown(context, &period), period_shown(context, &other));
    }
    return date_read_iso(text, &period) ? "write its time as Thh:mm:ss, or leave the time out"
                                        : "write it as YYYY-MM-DD, YYYY-MM or YYYY";
}

void report_unreadable_date(const Context *context, const StatedDate *stated, Slice text) {
    report_value(context, RULE_DATE_FORMAT, stated->field, text,
                 "%s %s cannot be read as a date; %s", labelled(context, stated->field),
                 quoted(context, text), advice_on(context, stated, text));
}

void report_unreadable_parts(const Context *context, const Field *field, Slice text) {
    report_value(context, RULE_DATE_FORMAT, field, text,
                 "%s %s cannot be read as a date; write numbers, as in [[2019, 5, 3]]",
                 labelled(context, field), shown(context, text));
}

void report_date_in_prose(const Context *context, const StatedDate *stated, Slice text) {
    const Field *field = stated->field;
    const char *iso = period_shown(context, &stated->period);
    Finding *finding = report_value(context, RULE_DATE_FORMAT, field, text,
                                    "%s %s cannot be read as a date; write %s",
                                    labelled(context, field), quoted(context, text), iso);
    // In 3/2019 and 2019.3, the small number may be that of an issue.
    const Date *start = &stated->period.start;
    bool is_sure = part_is_known(start->day) || !slice_all(start->month.text, is_digit);
    fix_value(context, finding, is_sure ? FIX_SAFE : FIX_UNSAFE, "Write the date in ISO form",
              field, text, slice_of(iso));
}

void check_biber_reads(const Context *context, const StatedDate *stated, Slice text) {
    const Field *field = stated->field;
    Slice written = slice_trim(field->value);
    Buffer right = {0};
    bool can_mend = date_spell_for_biber(text, &right);
    if (!can_mend || !slice_equals(buffer_slice(&right), written)) {
        Finding *finding = report_value(
            context, RULE_DATE_FORMAT, field, written, "biber drops the %s %s; write %s",
            labelled(context, field), quoted(context, written),
            can_mend ? shown(context, buffer_slice(&right)) : "it as YYYY-MM-DD, YYYY-MM or YYYY");
        if (can_mend) {
            fix_value(context, finding, FIX_SAFE, "Write the date as biber reads it", field,
                      written, buffer_slice(&right));
        }
    }
    buffer_free(&right);
}

// Gives a month or day to the record, unless it says the same already.
static bool add_part(const Context *context, Finding *finding, const char *title, Role role,
                     DatePart part) {
    const Slice macros = SLICE("janfebmaraprmayjunjulaugsepoctnovdec");
    const Field *present = record_field(context->record, role);
    if (present || !part_is_known(part)) {
        return !part_is_known(part) || part_in(context, present).number == part.number;
    }
    Slice value = role == ROLE_MONTH
                      ? slice_head(slice_from(macros, (size_t)(part.number - 1) * 3), 3)
                      : slice_of(arena_format(&context->batch->arena, "%d", part.number));
    return fix_by_adding(context, finding, FIX_SAFE, title, role, value);
}

// BibTeX has fields for the month and the day. Elsewhere they are lost.
static void offer_year_alone(const Context *context, Finding *finding, const StatedDate *stated,
                             Slice text) {
    const char *title = "Keep the year alone";
    const Date *date = &stated->period.start;
    if (!part_is_known(date->month) || part_is_known(stated->period.end.year)) {
        return;
    }
    bool is_kept = record_is_tex(context->record);
    // In 3/2019 the small number may be that of an issue.
    bool is_sure = is_kept && (part_is_known(date->day) || !slice_all(date->month.text, is_digit));
    title = is_kept ? "Put the month and day in their own fields" : title;
    if (!fix_value(context, finding, is_sure ? FIX_SAFE : FIX_UNSAFE, title, stated->field, text,
                   date->year.text) ||
        (is_kept && !(add_part(context, finding, title, ROLE_MONTH, date->month) &&
                      add_part(context, finding, title, ROLE_DAY, date->day)))) {
        finding->fix = NULL;
    }
}

// The year of a text that is a whole date, in a form that prose does not settle; or 0.
static int year_of_whole_date(Slice text) {
    Period period;
    bool is_whole = date_read_ambiguous(text, &period.start) ||
                    (date_read_iso(text, &period) && part_is_known(period.start.day));
    return is_whole ? period.start.year.number : 0;
}

static bool is_no_year(const StatedDate *stated, Slice text) {
    Slice digits = text;
    bool is_abbreviated = (slice_skip(&digits, "'") || slice_skip(&digits, "’")) &&
                          digits.size == 2 && slice_all(digits, is_digit);
    return is_abbreviated || slice_starts_folded(text, "access") ||
           part_is_known(month_named(text)) ||
           (text.size > 4 && slice_all(text, is_digit) && !stated_is_known(stated));
}

bool check_only_year(const Context *context, const StatedDate *stated, Slice text) {
    const Field *field = stated->field;
    const Date *start = &stated->period.start;
    int year = part_is_known(start->month) ? start->year.number : year_of_whole_date(text);
    if (year != 0) {
        Finding *finding =
            report_value(context, RULE_DATE_FORMAT, field, text,
                         "%s %s holds more than a year; write %d, and the rest in its own field",
                         labelled(context, field), quoted(context, text), year);
        offer_year_alone(context, finding, stated, text);
    } else if (is_no_year(stated, text)) {
        report_value(context, RULE_DATE_FORMAT, field, text,
                     "%s %s is not a year of publication; write four digits",
                     labelled(context, field), quoted(context, text));
    } else {
        return false;
    }
    return true;
}

static bool check_spelling(const Context *context, const Field *field) {
    if (field->flags & FIELD_INDIRECT) {
        return false;
    }
    Slice text = bare_value(context->record, field);
    DatePart month = month_misspelt(text);
    if (part_is_known(month)) {
        const char *name = month_name(month.number);
        Finding *finding =
            report_value(context, RULE_DATE_FORMAT, field, text, "month %s is misspelt; write %s",
                         quoted(context, text), name);
        fix_value(context, finding, FIX_SAFE, "Correct the month's name", field, text,
                  slice_of(name));
    }
    return false;
}

const Check CHECK_MONTH_SPELLING = {
    .rules = RULE_LIST(RULE_DATE_FORMAT),
    .roles = ROLES_INIT(ROLE_MONTH),
    .habits = BIT(HABIT_TEX),
    .traits = BIT(TRAIT_ISSUED),
    .check_field = check_spelling,
};
