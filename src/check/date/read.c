#include "check/date/read.h"

#include "check/value.h"

#define STRICT_NOTATIONS (BIT(TRAIT_EDTF) | BIT(TRAIT_ISO) | BIT(TRAIT_COMPACT))

bool holds_year(const Record *record, const Field *field) {
    return field_role(field) == ROLE_YEAR ||
           (field_has(field, TRAIT_FREE) && field_has(field, TRAIT_ISSUED) &&
            slice_all(field->value, is_digit) && !format_has(record->format, HABIT_CATALOGUE));
}

static Statement judged(const Context *context, Statement statement, Slice text) {
    if (!period_is_sound(context, &statement, text)) {
        statement.period = (Period){0};
    }
    return statement;
}

// A year of another reckoning cannot be compared with ours.
static bool names_era(Slice text) {
    return slice_find(text, "BC") != NOT_FOUND || slice_find(text, "AH") != NOT_FOUND ||
           slice_find(text, "SH") != NOT_FOUND || slice_find(text, "BE") != NOT_FOUND ||
           slice_find(text, "B.C") != NOT_FOUND;
}

// Takes the year from text in no known form, if it has only one: "c1984.", "2019a", "(2018)".
static Statement read_lone_year(const Context *context, Statement statement, Slice text) {
    Slice rest = text;
    DatePart year = slice_all(text, is_digit) && text.size < 4 ? date_part(text) : (DatePart){0};
    DatePart other;
    statement.period = (Period){0};
    if (part_is_known(year) ? year.number > 0 && !holds_year(context->record, statement.field)
                            : !years_take(&rest, &year) || years_take(&rest, &other)) {
        return statement;
    }
    // Among words, an unlikely number is something else: "2000 BCE", "XL 0282".
    bool stands_alone = text.size - year.text.size <= 3 ||
                        (year.text.data == text.data && slice_at(text, 4) != ' ');
    if (stands_alone && !names_era(text)) {
        statement.period.start.year = year;
        return judged(context, statement, text);
    }
    if (is_ordinary_year(context, year.number)) {
        statement.period.start.year = year;
    }
    return statement;
}

static Statement read_free(const Context *context, Statement statement, Slice text) {
    // EndNote and Web of Science keep "Feb 28" apart from its year.
    Date within = {0};
    if (field_role(statement.field) == ROLE_DATE && !statement_has(&statement, TRAIT_ISBD) &&
        date_read_month_and_day(text, &within) && within.day.number <= 31) {
        day_is_sound(context, statement.field, &within);
        return statement;
    }
    return text.size > 5 && date_read_prose(text, &statement.period)
               ? judged(context, statement, text)
               : read_lone_year(context, statement, text);
}

// 008/06-14. The letter says what the second year is; after c, older records give a copyright year.
static Statement read_coded(const Context *context, Statement statement, Slice text) {
    char type = slice_at(text, 0);
    DatePart second = date_part(slice_part(text, 5, 9));
    if (text.size != 9 || type == 'b' || type == 'n') {
        return statement;
    }
    Date *start = &statement.period.start;
    start->year = date_part(slice_part(text, 1, 5));
    if (type && strchr("dikmq", type) && second.number > 0) {
        statement.period.end.year = second;
    } else if (type == 'r' && part_is_known(start->year) && second.number > start->year.number) {
        report_value(context, RULE_DATE_ORDER, statement.field, text,
                     "%s dates the reprint %d, before its original of %d", quoted(context, text),
                     start->year.number, second.number);
        start->year = (DatePart){0};
    }
    return judged(context, statement, text);
}

// How to write a date that cannot be rewritten for certain.
static const char *advice_on(const Context *context, const Statement *statement, Slice text) {
    Period period = {0};
    if (statement_has(statement, TRAIT_COMPACT)) {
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

static Statement report_miswritten(const Context *context, Statement statement, Slice text) {
    const Field *field = statement.field;
    if (statement_has(&statement, TRAIT_COMPACT) || !date_read_prose(text, &statement.period)) {
        size_t findings = context->batch->findings.count;
        statement = read_lone_year(context, statement, text);
        if (findings == context->batch->findings.count) {
            report_value(context, RULE_DATE_FORMAT, field, text,
                         "%s %s cannot be read as a date; %s", labelled(context, field),
                         quoted(context, text), advice_on(context, &statement, text));
        }
        return statement;
    }
    statement = judged(context, statement, text);
    if (statement_is_known(&statement)) {
        const char *iso = period_shown(context, &statement.period);
        Finding *finding = report_value(context, RULE_DATE_FORMAT, field, text,
                                        "%s %s cannot be read as a date; write %s",
                                        labelled(context, field), quoted(context, text), iso);
        fix_value(context, finding, FIX_SAFE, "Write the date in ISO form", field, text,
                  slice_of(iso));
    }
    return statement;
}

// 2O19, with a letter for a digit.
static bool report_mistyped_year(const Context *context, const Field *field, Slice text) {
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

static bool read_notation(Statement *statement, Slice text) {
    Period *period = &statement->period;
    if (statement_has(statement, TRAIT_EDTF)) {
        return date_read_edtf(text, period);
    }
    if (statement_has(statement, TRAIT_COMPACT)) {
        return date_read_compact(text, period);
    }
    if (statement_has(statement, TRAIT_ISO)) {
        return date_read_iso(text, period);
    }
    return statement_has(statement, TRAIT_SLASHED) && date_read_slashed(text, period);
}

static Statement read_parts(const Context *context, Statement statement, Slice text) {
    if (date_read_parts(text, &statement.period)) {
        return judged(context, statement, text);
    }
    report_value(context, RULE_DATE_FORMAT, statement.field, text,
                 "%s %s cannot be read as a date; write numbers, as in [[2019, 5, 3]]",
                 labelled(context, statement.field), shown(context, text));
    return (Statement){.field = statement.field, .traits = statement.traits};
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

// The year of a text that is a whole date, in a form that prose does not settle; or 0.
static int year_of_whole_date(Slice text) {
    Period period;
    bool is_whole = date_read_ambiguous(text, &period.start) ||
                    (date_read_iso(text, &period) && part_is_known(period.start.day));
    return is_whole ? period.start.year.number : 0;
}

static bool is_no_year(const Statement *statement, Slice text) {
    Slice digits = text;
    bool is_abbreviated = (slice_skip(&digits, "'") || slice_skip(&digits, "’")) &&
                          digits.size == 2 && slice_all(digits, is_digit);
    return is_abbreviated || slice_starts_folded(text, "access") ||
           part_is_known(month_named(text)) ||
           (text.size > 4 && slice_all(text, is_digit) && !statement_is_known(statement));
}

static void check_only_year(const Context *context, const Statement *statement, Slice text) {
    const Field *field = statement->field;
    const Date *start = &statement->period.start;
    int year = part_is_known(start->month) ? start->year.number : year_of_whole_date(text);
    if (year != 0) {
        report_value(context, RULE_DATE_FORMAT, field, text,
                     "%s %s holds more than a year; write %d, and the rest in its own field",
                     labelled(context, field), quoted(context, text), year);
    } else if (is_no_year(statement, text)) {
        report_value(context, RULE_DATE_FORMAT, field, text,
                     "%s %s is not a year of publication; write four digits",
                     labelled(context, field), quoted(context, text));
    } else if (is_garbled_year(text)) {
        report_value(context, RULE_DATE_INVALID, field, text,
                     "%s %s is not a year; write four digits", labelled(context, field),
                     quoted(context, text));
    }
}

static Statement read_year(const Context *context, const Field *field, Traits traits) {
    Slice text = bare_value(context->record, field);
    Statement statement = {.field = field, .traits = traits | field->spec->traits};
    if (text.size == 4 && part_is_known(statement.period.start.year = date_part(text))) {
        return judged(context, statement, text);
    }
    if (report_mistyped_year(context, field, text)) {
        return statement;
    }
    if (text.size > 4 && text.size != 6 && text.size != 8 && slice_all(text, is_digit)) {
        report_value(context, RULE_DATE_INVALID, field, text, "year %s has more than four digits",
                     shown(context, text));
        return statement;
    }
    size_t findings = context->batch->findings.count;
    statement = read_free(context, statement, text);
    if (!statement_has(&statement, TRAIT_FREE) && findings == context->batch->findings.count) {
        check_only_year(context, &statement, text);
    }
    return statement;
}

Statement statement_of_text(const Context *context, const Field *field, Traits traits) {
    Slice text = bare_value(context->record, field);
    traits |= field->spec->traits | (field_role(field) == ROLE_DATE_TIME ? BIT(TRAIT_ISO) : 0);
    Statement statement = {.field = field, .traits = traits};
    if (field_role(field) == ROLE_DATE_PARTS) {
        return read_parts(context, statement, text);
    }
    if (statement_has(&statement, TRAIT_CODED)) {
        return read_coded(context, statement, field->value);
    }
    if (holds_year(context->record, field)) {
        return read_year(context, field, traits);
    }
    if (read_notation(&statement, text)) {
        return judged(context, statement, text);
    }
    statement.period = (Period){0};
    // DataCite's codes for what is unknown, such as (:unav), begin with a colon.
    if (text.size == 0 || slice_find_byte(slice_head(text, 2), ':') != NOT_FOUND ||
        report_mistyped_year(context, field, text)) {
        return statement;
    }
    if (!(traits & STRICT_NOTATIONS) || statement_has(&statement, TRAIT_FREE)) {
        return read_free(context, statement, text);
    }
    // A date that has been reported is compared with no other.
    Statement read = report_miswritten(context, statement, text);
    return rule_is_on(context, RULE_DATE_FORMAT) ? statement : read;
}

// Seasons, ranges and months in other languages are all in use, and are left unknown.
DatePart part_in(const Context *context, const Field *field) {
    if (!is_usable(field)) {
        return (DatePart){0};
    }
    Slice text = bare_value(context->record, field);
    if (is_digit(slice_at(text, 0))) {
        return field_has(field, TRAIT_FREE) ? (DatePart){0} : date_part(text);
    }
    return field_role(field) == ROLE_MONTH
               ? month_named(slice_head(text, text.size - (slice_last(text) == '.')))
               : (DatePart){0};
}

Statement statement_of_fields(const Context *context, const Field *year, const Field *month,
                              const Field *day, Traits traits) {
    Statement statement = is_usable(year) ? read_year(context, year, traits) : (Statement){0};
    if (!month && !day) {
        return statement;
    }
    Date *start = &statement.period.start;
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
    return statement;
}
