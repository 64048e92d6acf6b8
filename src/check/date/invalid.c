#include "check/date/invalid.h"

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

// 2O19, with a letter for a digit.
bool check_mistyped_year(const Context *context, const Field *field, Slice text) {
    char meant[5] = {0};
    size_t letters = 0;
    for (size_t i = 0; i < 4; i++) {
        char c = slice_at(text, i);
        letters += is_letter(c);
        meant[i] = (char)(to_lower(c) == 'o' ? '0' : c == 'l' || c == 'I' ? '1' : c);
    }
    // One more letter may follow, as in 2019a.
    bool runs_on = is_digit(slice_at(text, 4)) || (is_letter(slice_at(text, 4)) && text.size > 5);
    if (letters == 0 || letters > 2 || runs_on ||
        !is_ordinary_year(context, slice_number(slice_of(meant)))) {
        return false;
    }
    Slice year = slice_head(text, 4);
    Finding *finding =
        report_value(context, RULE_DATE_INVALID, field, year,
                     "year %s has a letter for a digit; write %s", quoted(context, year), meant);
    fix_value(context, finding, FIX_UNSAFE, "Write the year in digits", field, year,
              slice_of(meant));
    return true;
}

// Six or eight digits may be a year with its month and day.
bool check_long_year(const Context *context, const Field *field, Slice text) {
    if (text.size <= 4 || text.size == 6 || text.size == 8 || !slice_all(text, is_digit)) {
        return false;
    }
    report_value(context, RULE_DATE_INVALID, field, text, "year %s has more than four digits",
                 shown(context, text));
    return true;
}

// "201 9", "2p19" and "201a": a year with one slip. Other signs stand for digits that are unknown.
static bool is_garbled_year(Slice text) {
    Slice rest = text;
    size_t before = slice_take_while(&rest, is_digit).size;
    char slip = slice_at(rest, 0);
    rest = slice_from(rest, 1);
    size_t after = slice_take_while(&rest, is_digit).size;
    if (rest.size > 0 || before == 0 || before > 3 || slip == '\0' || strchr("xXu?-_*/", slip)) {
        return false;
    }
    bool is_modern = slice_starts(text, "19") || slice_starts(text, "20") || text.data[0] == '2';
    return is_modern && (before + after == 4 || (before + after == 3 && is_letter(slip)));
}

void check_garbled_year(const Context *context, const Field *field, Slice text) {
    if (is_garbled_year(text)) {
        report_value(context, RULE_DATE_INVALID, field, text,
                     "%s %s is not a year; write four digits", labelled(context, field),
                     quoted(context, text));
    }
}
