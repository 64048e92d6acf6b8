// Values that a spreadsheet has taken for a number, a date or a formula, and written back changed.
#include "check/isbn/number.h"
#include "value/word.h"

#define NUMBERED_ROLES ROLE_ISBN, ROLE_ISSN, ROLE_STANDARD_NUMBER, ROLE_PMID
#define RANGE_ROLES ROLE_ISSUE, ROLE_VOLUME, ROLE_PAGES

// 9.78031E+12, or 9,78031E+12 where the comma is the decimal sign.
static bool is_scientific(Slice text) {
    if (slice_take_while(&text, is_digit).size != 1) {
        return false;
    }
    if (slice_skip(&text, ".") || slice_skip(&text, ",")) {
        slice_take_while(&text, is_digit);
    }
    return (slice_skip(&text, "E+") || slice_skip(&text, "e+")) && text.size > 0 &&
           slice_all(text, is_digit);
}

static bool is_valid_as(Slice digits, NumberKind kind) {
    Number number;
    return number_take(&digits, &number) && number_kind(&number) == kind &&
           number_is_valid(&number);
}

// The same, once it has been shown in full again: 9780310000000.
static bool is_rounded(Slice text) {
    return text.size == ISBN13_SIZE && slice_all(text, is_digit) && slice_ends(text, "0000000");
}

// The valid number that `text` is with up to three zeros before it, or nothing.
static Slice with_zeros(const Context *context, Slice text, NumberKind kind) {
    size_t size = kind == NUMBER_ISSN ? ISSN_SIZE : ISBN10_SIZE;
    if (text.size >= size || text.size + 3 < size || !slice_all(text, is_digit) ||
        text.data[0] == '0' || is_valid_as(text, NUMBER_ISSN)) {
        return SLICE("");
    }
    Slice padded = slice_of(arena_format(&context->batch->arena, "%.*s%.*s",
                                         (int)(size - text.size), "000", SLICE_PRINTF(text)));
    return is_valid_as(padded, kind) ? padded : SLICE("");
}

static bool check_lost_zeros(const Context *context, const Field *field) {
    NumberKind kind =
        field_role(field) == ROLE_ISBN || field->value.size > ISSN_SIZE ? NUMBER_ISBN : NUMBER_ISSN;
    Slice padded =
        field_role(field) == ROLE_PMID ? SLICE("") : with_zeros(context, field->value, kind);
    if (padded.size > 0) {
        Finding *finding = report_value(
            context, RULE_FIELD_SPREADSHEET, field, field->value,
            "%s %s has lost its leading zeros, as in a spreadsheet; it would be valid as %s",
            labelled(context, field), shown(context, field->value), shown(context, padded));
        fix_value(context, finding, FIX_UNSAFE, "Restore the zeros", field, field->value, padded);
    }
    return padded.size > 0;
}

static bool check_number_cell(const Context *context, const Field *field) {
    if (!is_scientific(field->value) && !is_rounded(field->value)) {
        return check_lost_zeros(context, field);
    }
    report_value(context, RULE_FIELD_SPREADSHEET, field, field->value,
                 "%s %s was rounded by a spreadsheet such as Excel, which shows long numbers in "
                 "scientific notation; export it again, and open the column as text",
                 labelled(context, field), shown(context, field->value));
    return true;
}

// A spreadsheet writes 3-5 back as 03-May or 03. Mai, and 11-19 as Nov-19.
static bool is_day_and_month(Slice text) {
    static const char MONTHS[] = "jan feb mar apr may jun jul aug sep oct nov dec mrz mai okt dez";
    Slice before = slice_take_while(&text, is_digit);
    if (before.size > 0 && !slice_skip(&text, "-") && !slice_skip(&text, ". ")) {
        return false;
    }
    Slice month = slice_take_while(&text, is_letter);
    if (before.size == 0 && !slice_skip(&text, "-")) {
        return false;
    }
    Slice number = before.size > 0 ? before : slice_take_while(&text, is_digit);
    return text.size == 0 && number.size > 0 && number.size <= 2 && word_is_listed(month, MONTHS);
}

static bool check_range_cell(const Context *context, const Field *field) {
    // pages-format knows 03-May, in any format.
    bool is_known = field_role(field) == ROLE_PAGES && (field->classes & HAS_HYPHEN);
    if (is_known || !is_day_and_month(field->value)) {
        return false;
    }
    report_value(context, RULE_FIELD_SPREADSHEET, field, field->value,
                 "%s %s is a range that a spreadsheet such as Excel has turned into a date; export "
                 "it again, and open the column as text",
                 labelled(context, field), quoted(context, field->value));
    return true;
}

// A spreadsheet keeps a date as the days since 1900, and these are 1982 to 2036.
static bool check_date_cell(const Context *context, const Field *field) {
    enum { FIRST_DAY = 30000, LAST_DAY = 50000 };
    int64_t days = slice_number(field->value);
    if (days < FIRST_DAY || days > LAST_DAY) {
        return false;
    }
    report_value(context, RULE_FIELD_SPREADSHEET, field, field->value,
                 "%s %s is no date, but may be a spreadsheet's count of days; format the column as "
                 "dates before saving",
                 labelled(context, field), shown(context, field->value));
    return true;
}

// Text that starts with a minus or a plus is taken for a formula, and its error is what is saved.
// #N/A is a placeholder in any format.
static bool check_error_cell(const Context *context, const Field *field) {
    if (field->value.data[0] != '#' ||
        !word_is_listed(field->value, "#NAME? #REF! #VALUE! #DIV/0! #NUM! #NULL! #BEZUG! #WERT! "
                                      "#NOM? #VALEUR! #¿NOMBRE? #¡REF! #¡VALOR!")) {
        return false;
    }
    report_value(context, RULE_FIELD_SPREADSHEET, field, field->value,
                 "%s %s is the error of a spreadsheet's formula, and the value is lost; export it "
                 "again, and open the column as text",
                 labelled(context, field), shown(context, field->value));
    return true;
}

const Check CHECK_SPREADSHEET_ERROR = {
    .rules = RULE_LIST(RULE_FIELD_SPREADSHEET),
    .habits = BIT(HABIT_TABLE),
    .classes = HAS_TEX_SPECIAL,
    .stage = STAGE_IDENTITY,
    .check_field = check_error_cell,
};

const Check CHECK_SPREADSHEET_DATE = {
    .rules = RULE_LIST(RULE_FIELD_SPREADSHEET),
    .roles = ROLES_INIT(ROLE_DATE),
    .habits = BIT(HABIT_TABLE),
    .stage = STAGE_IDENTITY,
    .check_field = check_date_cell,
};

const Check CHECK_SPREADSHEET_NUMBER = {
    .rules = RULE_LIST(RULE_FIELD_SPREADSHEET),
    .roles = ROLES_INIT(NUMBERED_ROLES),
    .habits = BIT(HABIT_TABLE),
    .stage = STAGE_IDENTITY,
    .check_field = check_number_cell,
};

const Check CHECK_SPREADSHEET_RANGE = {
    .rules = RULE_LIST(RULE_FIELD_SPREADSHEET),
    .roles = ROLES_INIT(RANGE_ROLES),
    .habits = BIT(HABIT_TABLE),
    .stage = STAGE_IDENTITY,
    .check_field = check_range_cell,
};
