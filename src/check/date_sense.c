// Whether a date that could be read can be true.
#include "check/statement.h"

enum {
    FIRST_CITED_YEAR = 1300, // older than this, a reference's year is nearly always a page
    OPEN_END = 9999,
};

const char *period_shown(const Context *context, const Period *period) {
    Buffer *text = &context->batch->scratch;
    text->size = 0;
    period_append_iso(text, period);
    return arena_copy(&context->batch->arena, buffer_slice(text)).data;
}

static bool is_season(int month, Traits traits) {
    if (traits & BIT(TRAIT_EDTF)) {
        return month >= 21 && month <= 41;
    }
    return (traits & BIT(TRAIT_SEASONS)) &&
           ((month >= 21 && month <= 24) || (month >= 31 && month <= 34));
}

// A part of a date in separate fields, or in JSON, is an item of its own.
static Slice faulty_item(const Field *field, DatePart part) {
    return field_role(field) == ROLE_DATE || field_role(field) == ROLE_DATE_TIME
               ? slice_trim(field->value)
               : part.text;
}

bool month_is_sound(const Context *context, const Field *field, const Date *date, Traits traits) {
    int month = date->month.number;
    if (!part_is_known(date->month) || (month >= 1 && month <= 12) || is_season(month, traits)) {
        return true;
    }
    report_value(context, RULE_DATE_INVALID, field, faulty_item(field, date->month),
                 "%s %s names month %d, but months run from 1 to 12", labelled(context, field),
                 quoted(context, slice_trim(field->value)), month);
    return false;
}

bool day_is_sound(const Context *context, const Field *field, const Date *date) {
    int day = date->day.number;
    if (!part_is_known(date->day) || (day >= 1 && day <= 28)) {
        return true;
    }
    int most = days_in_month(date->year, date->month);
    if (day >= 1 && day <= most) {
        return true;
    }
    report_value(context, RULE_DATE_INVALID, field, faulty_item(field, date->day),
                 "%s %s names day %d, but the days of %s%s run from 1 to %d",
                 labelled(context, field), quoted(context, slice_trim(field->value)), day,
                 most < 31 ? month_name(date->month.number) : "a month",
                 date->month.number == 2 && part_is_known(date->year) ? " in that year" : "", most);
    return false;
}

// A catalogue transcribes the Buddhist and Hebrew years that it finds on title pages.
static bool is_transcribed_era(const Context *context, const Statement *statement, int year) {
    return format_has(context->record->format, HABIT_CATALOGUE) &&
           statement_has(statement, TRAIT_FREE) &&
           ((year >= 2400 && year < 2700) || (year >= 5200 && year < 5900));
}

// Why the year is hard to believe, or NULL.
static const char *doubt_about(const Context *context, const Statement *statement, DatePart year) {
    const Record *record = context->record;
    if (year.number == 0) {
        return "does not exist; give the real year, or none";
    }
    if (year.number > context->batch->settings->year + YEARS_AHEAD) {
        return statement_has(statement, TRAIT_EMBARGO) ||
                       is_transcribed_era(context, statement, year.number)
                   ? NULL
                   : "is more than two years ahead";
    }
    if (year.number < 0 || !(statement->traits & PUBLICATION_TRAITS)) {
        return NULL;
    }
    if (record_kind(record) == KIND_ARTICLE || record_kind(record) == KIND_PAPER) {
        return "is too early for an article";
    }
    if (record->role == ROLE_REFERENCE && year.number < FIRST_CITED_YEAR) {
        return "is too early for a cited work";
    }
    return year.text.size <= 2 && field_role(statement->field) == ROLE_YEAR
               ? "lacks its century; write all four digits"
               : NULL;
}

static bool year_is_sound(const Context *context, const Statement *statement, DatePart year) {
    if (!part_is_known(year) || is_ordinary_year(context, year.number)) {
        return true;
    }
    const char *doubt = doubt_about(context, statement, year);
    if (doubt) {
        report_value(context, RULE_DATE_IMPLAUSIBLE, statement->field, year.text, "year %s %s",
                     shown(context, year.text), doubt);
    }
    return !doubt;
}

bool period_is_sound(const Context *context, const Statement *statement, Slice text) {
    const Field *field = statement->field;
    const Date *start = &statement->period.start;
    const Date *end = &statement->period.end;
    if (!year_is_sound(context, statement, start->year) ||
        !month_is_sound(context, field, start, statement->traits) ||
        !day_is_sound(context, field, start)) {
        return false;
    }
    if (!part_is_known(end->year)) {
        return true;
    }
    if (!month_is_sound(context, field, end, statement->traits) ||
        !day_is_sound(context, field, end)) {
        return false;
    }
    if (date_compare(start, end) > 0) {
        report_value(context, RULE_DATE_ORDER, field, text, "%s %s ends before it starts",
                     labelled(context, field), quoted(context, text));
        return false;
    }
    // What a dataset covers, or how long it is valid, may reach far ahead.
    return !(statement->traits & PUBLICATION_TRAITS) || end->year.number == OPEN_END ||
           year_is_sound(context, statement, end->year);
}
