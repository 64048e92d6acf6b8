#include "check/statement.h"

#include "check/value.h"

#define STRICT_NOTATIONS (BIT(TRAIT_EDTF) | BIT(TRAIT_ISO) | BIT(TRAIT_COMPACT))

static Statement judged(const Context *context, Statement statement, Slice text) {
    if (!period_is_sound(context, &statement, text)) {
        statement.period = (Period){0};
    }
    return statement;
}

// Takes the year from text in no known form, if it has only one: "c1984.", "2019a", "(2018)".
static Statement read_lone_year(const Context *context, Statement statement, Slice text) {
    Slice rest = text;
    DatePart year = slice_all(text, is_digit) && text.size < 4 ? date_part(text) : (DatePart){0};
    DatePart other;
    statement.period = (Period){0};
    if (part_is_known(year) ? year.number > 0 && field_role(statement.field) != ROLE_YEAR
                            : !years_take(&rest, &year) || years_take(&rest, &other)) {
        return statement;
    }
    // Among words, an unlikely number is something else: "2000 BCE", "XL 0282".
    bool stands_alone = text.size - year.text.size <= 3 ||
                        (year.text.data == text.data && slice_at(text, 4) != ' ');
    if (stands_alone && slice_find(text, "BC") == NOT_FOUND) {
        statement.period.start.year = year;
        return judged(context, statement, text);
    }
    if (is_ordinary_year(context, year.number)) {
        statement.period.start.year = year;
    }
    return statement;
}

static Statement read_free(const Context *context, Statement statement, Slice text) {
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

static Statement report_miswritten(const Context *context, Statement statement, Slice text) {
    const Field *field = statement.field;
    bool is_compact = statement_has(&statement, TRAIT_COMPACT);
    if (is_compact || !date_read_prose(text, &statement.period)) {
        statement = read_lone_year(context, statement, text);
        if (statement_is_known(&statement) || text.size > 4 || !slice_all(text, is_digit) ||
            slice_number(text) > 0) {
            report_value(context, RULE_DATE_FORMAT, field, text,
                         "%s %s cannot be read as a date; write it as %s", labelled(context, field),
                         quoted(context, text),
                         is_compact ? "YYYYMMDD" : "YYYY-MM-DD, YYYY-MM or YYYY");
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
    if (letters == 0 || letters > 2 || is_alphanumeric(slice_at(text, 4)) ||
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
    if (read_notation(&statement, text)) {
        return judged(context, statement, text);
    }
    statement.period = (Period){0};
    // DataCite's codes for what is unknown, such as (:unav), begin with a colon.
    if (text.size == 0 || slice_find_byte(slice_head(text, 2), ':') != NOT_FOUND ||
        report_mistyped_year(context, field, text)) {
        return statement;
    }
    return (traits & STRICT_NOTATIONS) && !statement_has(&statement, TRAIT_FREE)
               ? report_miswritten(context, statement, text)
               : read_free(context, statement, text);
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
    bool is_free = statement_has(&statement, TRAIT_FREE);
    if (text.size > 4 && text.size != 6 && text.size != 8 && slice_all(text, is_digit)) {
        report_value(context, RULE_DATE_INVALID, field, text, "year %s has more than four digits",
                     shown(context, text));
        return statement;
    }
    statement = read_free(context, statement, text);
    if (is_free) {
        return statement;
    }
    if (part_is_known(statement.period.start.month)) {
        report_value(context, RULE_DATE_FORMAT, field, text,
                     "%s %s holds more than a year; write %d, and the rest in its own field",
                     labelled(context, field), quoted(context, text),
                     statement.period.start.year.number);
    } else if (slice_starts_folded(text, "access") ||
               (text.size > 4 && slice_all(text, is_digit) && !statement_is_known(&statement))) {
        report_value(context, RULE_DATE_FORMAT, field, text,
                     "%s %s is not a year of publication; write four digits",
                     labelled(context, field), quoted(context, text));
    }
    return statement;
}

// Seasons, ranges and months in other languages are all in use, and are left unknown.
static DatePart read_part(const Context *context, const Field *field) {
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
    Date date = {start->year, read_part(context, month), read_part(context, day)};
    if (month_is_sound(context, month, &date, traits | (month ? month->spec->traits : 0)) &&
        day_is_sound(context, day, &date) && !part_is_known(start->month)) {
        *start = date;
    }
    return statement;
}
