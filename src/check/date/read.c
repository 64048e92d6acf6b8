#include "check/date/read.h"

#include "check/date/format.h"
#include "check/date/implausible.h"
#include "check/date/invalid.h"
#include "check/date/order.h"

#define STRICT_NOTATIONS (BIT(TRAIT_EDTF) | BIT(TRAIT_ISO) | BIT(TRAIT_COMPACT))

enum { OPEN_END = 9999 };

static bool is_in_calendar(const Context *context, const StatedDate *stated, const Date *date) {
    return month_is_sound(context, stated->field, date, stated->traits) &&
           day_is_sound(context, stated->field, date);
}

// Reports what cannot be, or is hard to believe, and returns whether there is no such thing.
static bool period_is_sound(const Context *context, const StatedDate *stated, Slice text) {
    const Date *start = &stated->period.start;
    const Date *end = &stated->period.end;
    if (!year_is_sound(context, stated, start->year)) {
        // In 0000-00-00 and 05/13/19, the month and day are part of the same fault.
        if (start->year.number >= 1000 && start->year.number < OPEN_END) {
            is_in_calendar(context, stated, start);
        }
        return false;
    }
    if (!is_in_calendar(context, stated, start)) {
        return false;
    }
    if (!part_is_known(end->year)) {
        return true;
    }
    if (!is_in_calendar(context, stated, end) || !period_is_in_order(context, stated, text)) {
        return false;
    }
    // What a dataset covers, or how long it is valid, may reach far ahead.
    return !(stated->traits & PUBLICATION_TRAITS) || end->year.number == OPEN_END ||
           year_is_sound(context, stated, end->year);
}

static StatedDate judged(const Context *context, StatedDate stated, Slice text) {
    if (!period_is_sound(context, &stated, text)) {
        stated.period = (Period){0};
        stated.is_faulty = true;
    }
    return stated;
}

// A year of another reckoning cannot be compared with ours.
static bool names_era(Slice text) {
    return slice_find(text, "BC") != NOT_FOUND || slice_find(text, "AH") != NOT_FOUND ||
           slice_find(text, "SH") != NOT_FOUND || slice_find(text, "BE") != NOT_FOUND ||
           slice_find(text, "B.C") != NOT_FOUND;
}

// Takes the year from text in no known form, if it has only one: "c1984.", "2019a", "(2018)".
static StatedDate read_lone_year(const Context *context, StatedDate stated, Slice text) {
    Slice rest = text;
    DatePart year = slice_all(text, is_digit) && text.size < 4 ? date_part(text) : (DatePart){0};
    DatePart other;
    stated.period = (Period){0};
    if (part_is_known(year) ? year.number > 0 && !holds_year(context->record, stated.field)
                            : !years_take(&rest, &year) || years_take(&rest, &other)) {
        return stated;
    }
    // Among words, an unlikely number is something else: "2000 BCE", "XL 0282".
    bool stands_alone = text.size - year.text.size <= 3 ||
                        (year.text.data == text.data && slice_at(text, 4) != ' ');
    if (stands_alone && !names_era(text)) {
        stated.period.start.year = year;
        return judged(context, stated, text);
    }
    if (is_ordinary_year(context, year.number)) {
        stated.period.start.year = year;
    }
    return stated;
}

static StatedDate read_free(const Context *context, StatedDate stated, Slice text) {
    // EndNote and Web of Science keep "Feb 28" apart from its year.
    Date within = {0};
    if (field_role(stated.field) == ROLE_DATE && !stated_has(&stated, TRAIT_ISBD) &&
        date_read_month_and_day(text, &within) && within.day.number <= 31) {
        stated.is_faulty = !day_is_sound(context, stated.field, &within);
        return stated;
    }
    return text.size > 5 && date_read_prose(text, &stated.period)
               ? judged(context, stated, text)
               : read_lone_year(context, stated, text);
}

// 008/06-14. The letter says what the second year is; after c, older records give a copyright year.
static StatedDate read_coded(const Context *context, StatedDate stated, Slice text) {
    char type = slice_at(text, 0);
    DatePart second = date_part(slice_part(text, 5, 9));
    if (text.size != 9 || type == 'b' || type == 'n') {
        return stated;
    }
    Date *start = &stated.period.start;
    start->year = date_part(slice_part(text, 1, 5));
    if (type && strchr("dikmq", type) && second.number > 0) {
        stated.period.end.year = second;
    } else if (type == 'r' && part_is_known(start->year) && second.number > start->year.number) {
        report_early_reprint(context, stated.field, start->year, second);
        start->year = (DatePart){0};
    }
    return judged(context, stated, text);
}

static void check_miswritten(const Context *context, StatedDate stated, Slice text) {
    if (stated_has(&stated, TRAIT_COMPACT) || !date_read_prose(text, &stated.period)) {
        if (!read_lone_year(context, stated, text).is_faulty) {
            report_unreadable_date(context, &stated, text);
        }
        return;
    }
    stated = judged(context, stated, text);
    if (stated_is_known(&stated)) {
        report_date_in_prose(context, &stated, text);
    }
}

static bool read_notation(StatedDate *stated, Slice text) {
    Period *period = &stated->period;
    if (stated_has(stated, TRAIT_EDTF)) {
        return date_read_edtf(text, period);
    }
    if (stated_has(stated, TRAIT_COMPACT)) {
        return date_read_compact(text, period);
    }
    if (stated_has(stated, TRAIT_ISO)) {
        return date_read_iso(text, period);
    }
    return stated_has(stated, TRAIT_SLASHED) && date_read_slashed(text, period);
}

static StatedDate read_parts(const Context *context, StatedDate stated, Slice text) {
    if (date_read_parts(text, &stated.period)) {
        // CSL leaves a range open with an end of zero.
        stated.period.end = stated.period.end.year.number == 0 ? (Date){0} : stated.period.end;
        return judged(context, stated, text);
    }
    report_unreadable_parts(context, stated.field, text);
    return (StatedDate){.field = stated.field, .traits = stated.traits};
}

static StatedDate read_year(const Context *context, const Field *field, Traits traits) {
    Slice text = bare_value(context->record, field);
    StatedDate stated = {.field = field, .traits = traits | field->spec->traits};
    if (text.size == 4 && part_is_known(stated.period.start.year = date_part(text))) {
        return judged(context, stated, text);
    }
    if (check_mistyped_year(context, field, text) || check_long_year(context, field, text)) {
        return stated;
    }
    stated = read_free(context, stated, text);
    if (!stated_has(&stated, TRAIT_FREE) && !stated.is_faulty &&
        !check_only_year(context, &stated, text)) {
        check_garbled_year(context, field, text);
    }
    return stated;
}

StatedDate read_date_text(const Context *context, const Field *field, Traits traits) {
    Slice text = bare_value(context->record, field);
    traits |= field->spec->traits | (field_role(field) == ROLE_DATE_TIME ? BIT(TRAIT_ISO) : 0);
    StatedDate stated = {.field = field, .traits = traits};
    if (field_role(field) == ROLE_DATE_PARTS) {
        return read_parts(context, stated, text);
    }
    if (stated_has(&stated, TRAIT_CODED)) {
        return read_coded(context, stated, field->value);
    }
    if (holds_year(context->record, field)) {
        return read_year(context, field, traits);
    }
    if (read_notation(&stated, text)) {
        stated = judged(context, stated, text);
        if (!stated.is_faulty && stated_has(&stated, TRAIT_EDTF) &&
            record_is_tex(context->record)) {
            check_biber_reads(context, &stated, text);
        }
        return stated;
    }
    stated.period = (Period){0};
    // DataCite's codes for what is unknown, such as (:unav), begin with a colon.
    if (text.size == 0 || slice_starts(text, ":") || slice_starts(text, "(:") ||
        check_mistyped_year(context, field, text)) {
        return stated;
    }
    if (!(traits & STRICT_NOTATIONS) || stated_has(&stated, TRAIT_FREE)) {
        return read_free(context, stated, text);
    }
    // A miswritten date is compared with no other.
    check_miswritten(context, stated, text);
    return stated;
}

StatedDate read_date_fields(const Context *context, const Field *year, const Field *month,
                            const Field *day, Traits traits) {
    StatedDate stated = is_usable(year) ? read_year(context, year, traits) : (StatedDate){0};
    if (!month && !day) {
        return stated;
    }
    Date *start = &stated.period.start;
    Date date = {start->year, part_in(context, month), part_in(context, day)};
    // A number past 31 beside the month is rather a year: May 98.
    Date within = date;
    if (!day && !part_is_known(date.month) && is_usable(month) && !field_has(month, TRAIT_FREE) &&
        date_read_month_and_day(month->value, &within) && within.day.number <= 31) {
        date = within;
        day = month;
    }
    if (month_is_sound(context, month, &date, traits | (month ? month->spec->traits : 0)) &&
        day_is_sound(context, day, &date) && !part_is_known(start->month)) {
        *start = date;
    }
    return stated;
}
