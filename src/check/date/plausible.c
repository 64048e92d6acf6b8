// Whether a date that could be read can be true.
#include "check/date/read.h"

enum {
    FIRST_CITED_YEAR = 1300, // older than this, a reference's year is nearly always a page
    OPEN_END = 9999,
    LONGEST_EMBARGO = 30,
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
    if (!part_is_known(date->month) || (month >= 1 && month <= 12)) {
        return true;
    }
    // A season has no days, though a registry may fill in the first.
    bool has_day = part_is_known(date->day) && (date->day.number > 1 || (traits & BIT(TRAIT_EDTF)));
    if (is_season(month, traits) && !has_day) {
        return true;
    }
    bool is_swapped = month <= 31 && month > 12 && date->day.number >= 1 && date->day.number <= 12;
    report_value(context, RULE_DATE_INVALID, field, faulty_item(field, date->month),
                 "%s %s names month %d, but months run from 1 to 12%s", labelled(context, field),
                 quoted(context, slice_trim(field->value)), month,
                 is_swapped ? "; day and month may be swapped" : "");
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

// DataCite's year of publication may be the one in which an embargo ends.
static bool may_lie_ahead(const Context *context, const Statement *statement, int year) {
    if (statement_has(statement, TRAIT_EMBARGO)) {
        return !(statement->traits & PUBLICATION_TRAITS) ||
               year <= context->batch->settings->year + LONGEST_EMBARGO;
    }
    return is_transcribed_era(context, statement, year);
}

static const char *doubt_about_early(const Record *record, const Field *field, DatePart year) {
    Kind kind = record_kind(record);
    bool is_cut =
        year.number == 198 || year.number == 199 || year.number == 201 || year.number == 202;
    if (holds_year(record, field) && year.text.size <= 2) {
        return "lacks its century; write all four digits";
    }
    if (holds_year(record, field) && year.text.size == 3 && is_cut) {
        return "seems to lack a digit";
    }
    if (kind == KIND_ARTICLE || kind == KIND_PAPER) {
        return "is too early for an article";
    }
    if (year.number >= FIRST_CITED_YEAR) {
        return NULL;
    }
    if (kind == KIND_THESIS || kind == KIND_REPORT || kind == KIND_PREPRINT) {
        return "is too early for a work of this type";
    }
    return record->role == ROLE_REFERENCE ? "is too early for a cited work" : NULL;
}

// Why the year is hard to believe, or NULL.
static const char *doubt_about(const Context *context, const Statement *statement, DatePart year) {
    if (year.number == 0) {
        return "does not exist; give the real year, or none";
    }
    if (year.number > context->batch->settings->year + YEARS_AHEAD) {
        return may_lie_ahead(context, statement, year.number) ? NULL
                                                              : "is more than two years ahead";
    }
    return year.number > 0 && (statement->traits & PUBLICATION_TRAITS)
               ? doubt_about_early(context->record, statement->field, year)
               : NULL;
}

static bool year_is_sound(const Context *context, const Statement *statement, DatePart year) {
    if (!part_is_known(year) || is_ordinary_year(context, year.number)) {
        return true;
    }
    const char *doubt = doubt_about(context, statement, year);
    if (doubt) {
        const Field *field = statement->field;
        bool is_year = field_role(field) == ROLE_YEAR;
        report_value(context, RULE_DATE_IMPLAUSIBLE, field, year.text, "year %s%s%s %s",
                     shown(context, year.text), is_year ? "" : " in ",
                     is_year ? "" : labelled(context, field), doubt);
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

void report_mismatch(const Context *context, const Statement *statement, const char *relation,
                     const Statement *other) {
    const Field *field = statement->field;
    Finding *finding =
        report_value(context, RULE_DATE_MISMATCH, field, slice_trim(field->value), "%s %s %s %s %s",
                     labelled(context, field), period_shown(context, &statement->period), relation,
                     labelled(context, other->field), period_shown(context, &other->period));
    relate(context, finding, other->field->span, "the other date is here");
}
