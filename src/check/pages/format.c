#include "check/pages/format.h"

#include "check/field/misplaced.h"
#include "value/date.h"

enum { LONGEST_GUESSED_RANGE = 100, PAGE_DIGITS = 4 };

static bool lacks_end(const PageRange *range) {
    return range->dash.size > 0 &&
           (is_digit(slice_last(range->first)) || is_digit(slice_at(range->first, 0))) &&
           (range->last.size == 0 || pages_is_false_end(range->first, range->last) ||
            slice_starts(range->last, "?") || slice_is_folded(range->last, "n/a") ||
            slice_is(range->last, "NA") || slice_is(range->last, "None") ||
            slice_is(range->last, "null") || slice_is(range->last, "undefined"));
}

// The range with no label, and with the dash that the format expects.
static Slice tidy_form(const Context *context, const PageRange *range) {
    if (range->dash.size == 0 || lacks_end(range) || slice_equals(range->first, range->last)) {
        return range->first;
    }
    // Inside II-39--II-48, only a longer dash shows where the first page ends.
    const char *dash = record_is_tex(context->record)                    ? "--"
                       : slice_find_byte(range->first, '-') != NOT_FOUND ? "–"
                                                                         : "-";
    return slice_of(arena_format(&context->batch->arena, "%.*s%s%.*s", SLICE_PRINTF(range->first),
                                 dash, SLICE_PRINTF(range->last)));
}

// 3-3 may be page 3 of section 3, and "S. 11--19" may be in a supplement.
static bool has_one_reading(const PageRange *range) {
    bool may_be_section = slice_is(range->dash, "-") && range->first.size <= 2 &&
                          slice_equals(range->first, range->last);
    return !may_be_section && to_lower(slice_at(range->label, 0)) != 's';
}

static bool report_form(const Context *context, RuleId rule, const Field *field,
                        const PageRange *range, const char *fault) {
    Slice tidy = tidy_form(context, range);
    Finding *finding = report_value(context, rule, field, range->text, "pages %s %s; write %s",
                                    quoted(context, range->text), fault, quoted(context, tidy));
    fix_value(context, finding, has_one_reading(range) ? FIX_SAFE : FIX_UNSAFE,
              "Write the pages in the usual form", field, range->text, tidy);
    return true;
}

// Reports the range that was probably meant, if `first` and `last` make a likely one.
static bool report_guess(const Context *context, const Field *field, Slice text, Slice first,
                         Slice last, const char *fault) {
    int64_t from = slice_number(first);
    int64_t to = slice_number(last);
    if (from <= 0 || to <= from || to - from > LONGEST_GUESSED_RANGE || first.data[0] == '0' ||
        last.data[0] == '0') {
        return false;
    }
    Slice meant =
        tidy_form(context, &(PageRange){.first = first, .dash = SLICE("-"), .last = last});
    Finding *finding =
        report_value(context, RULE_PAGES_FORMAT, field, text, "pages %s %s; write %s",
                     quoted(context, text), fault, quoted(context, meant));
    fix_value(context, finding, FIX_UNSAFE, "Write the pages as a range", field, text, meant);
    return true;
}

// What stands where a dash was lost. Outside TeX, a tilde is East Asia's range sign.
static bool check_lost_dash(const Context *context, const Field *field, Slice text) {
    Slice last = text;
    Slice first = slice_take_while(&last, is_digit);
    bool has_gap = slice_skip(&last, " ") || slice_skip(&last, "???") || slice_skip(&last, "?") ||
                   slice_skip(&last, "..") ||
                   (record_is_tex(context->record) && slice_skip(&last, "~"));
    // In 98 123, the space may part thousands.
    return has_gap && last.size == first.size &&
           report_guess(context, field, text, first, last, "have no dash between them");
}

static Slice with_digits(Slice page, char digits[static PAGE_DIGITS]) {
    for (size_t i = 0; i < page.size && i < PAGE_DIGITS; i++) {
        digits[i] = (char)(page.data[i] == 'O' ? '0' : page.data[i] == 'l' ? '1' : page.data[i]);
    }
    return (Slice){digits, page.size};
}

// 11--l9 and 1O--19.
static bool check_letter_for_digit(const Context *context, const Field *field,
                                   const PageRange *range) {
    char first[PAGE_DIGITS];
    char last[PAGE_DIGITS];
    return range->first.size <= sizeof first && range->last.size <= sizeof last &&
           range->first.size > 1 && range->last.size > 1 &&
           slice_all(range->first, is_digit) != slice_all(range->last, is_digit) &&
           report_guess(context, field, range->text, with_digits(range->first, first),
                        with_digits(range->last, last), "have a letter for a digit");
}

// 11--19--25. Numbers that fall or change in length may be an article's and its pages.
static bool has_three_pages(Slice text) {
    Slice previous = slice_take_while(&text, is_digit);
    for (int i = 0; i < 2; i++) {
        Slice page = slice_skip(&text, "--") ? slice_take_while(&text, is_digit) : SLICE("");
        if (page.size < 2 || page.size != previous.size || slice_compare(page, previous) < 0) {
            return false;
        }
        previous = page;
    }
    return text.size == 0;
}

static bool check_lone_page(const Context *context, const Field *field, Slice text) {
    if (has_three_pages(text)) {
        report_value(context, RULE_PAGES_FORMAT, field, text,
                     "pages %s have three numbers; give the first page and the last",
                     quoted(context, text));
        return true;
    }
    return check_lost_dash(context, field, text);
}

static bool report_missing_end(const Context *context, const Field *field, const PageRange *range) {
    Finding *finding = report_value(context, RULE_PAGES_FORMAT, field, range->text,
                                    "pages %s have no last page; add it, or write %s alone",
                                    quoted(context, range->text), quoted(context, range->first));
    if (slice_find_byte(range->last, '{') == NOT_FOUND &&
        slice_find_byte(range->last, '}') == NOT_FOUND) {
        fix_value(context, finding, FIX_UNSAFE, "Keep the first page alone", field, range->text,
                  range->first);
    }
    return true;
}

bool check_range_format(const Context *context, const Field *field, const PageRange *range,
                        bool is_first) {
    if (lacks_end(range)) {
        return report_missing_end(context, field, range);
    }
    if (range->first.size == 0) {
        if (!slice_all(range->last, is_digit)) {
            return false;
        }
        report_value(context, RULE_PAGES_FORMAT, field, range->text, "pages %s have no first page",
                     quoted(context, range->text));
        return true;
    }
    // Further on, as in "Section 7, p. 50", the label is needed.
    if (range->label.size > 0 && is_first) {
        return report_form(context, RULE_PAGES_FORMAT, field, range,
                           "have a label, which the citation style adds itself");
    }
    if (range->dash.size > 2 && range->last.size > 0 && pages_dash_count(range->dash) > 1 &&
        !slice_is(slice_trim(range->dash), "--")) {
        return report_form(context, RULE_PAGES_FORMAT, field, range, "have too many dashes");
    }
    return range->dash.size > 0 ? check_letter_for_digit(context, field, range)
                                : check_lone_page(context, field, range->text);
}

void check_range_style(const Context *context, const Field *field, const PageRange *range) {
    bool is_tex = record_is_tex(context->record);
    const char *fault = NULL;
    if (slice_equals(range->first, range->last)) {
        fault = "are a single page";
    } else if (slice_trim(range->dash).size < range->dash.size) {
        fault = "have spaces around the dash";
    } else if (slice_end(range->last) < slice_end(range->text)) {
        fault = "end in a full stop";
    } else if (is_tex != slice_is(range->dash, "--")) {
        fault = is_tex ? "lack TeX's range dash" : "have TeX's dash outside TeX";
    }
    if (fault) {
        report_form(context, RULE_PAGES_STYLE, field, range, fault);
    }
}

// A spreadsheet takes 1-15 for a date, and saves it as Jan-15 or 15-Jan.
static bool is_spreadsheet_date(Slice text) {
    PageRange range;
    if (text.size > sizeof "Jan--15" - 1 || !pages_take(&text, &range)) {
        return false;
    }
    bool month_first = is_letter(slice_at(range.first, 0));
    Slice month = month_first ? range.first : range.last;
    return month.size == 3 && is_lower(month.data[1]) && part_is_known(month_named(month)) &&
           slice_all(month_first ? range.last : range.first, is_digit);
}

static bool is_date(const Context *context, Slice text) {
    Slice inner = slice_at(text, 0) == '(' ? slice_part(text, 1, text.size - 1) : text;
    Period period;
    if (inner.size == sizeof "2019-05-03" - 1 && date_read_iso(inner, &period)) {
        const Date *date = &period.start;
        return date->year.number > 1900 && date->year.number <= context->batch->settings->year &&
               date->month.number <= 12 && date->day.number <= 31;
    }
    return slice_find_byte(inner, ' ') != NOT_FOUND && date_read_prose(inner, &period) &&
           is_letter(slice_at(period.start.month.text, 0));
}

bool check_pages_are_pages(const Context *context, const Field *field, Slice text) {
    // Web of Science's way to say that the work goes on, on pages that do not follow.
    if (field_role(field) == ROLE_LAST_PAGE && slice_is(text, "+") &&
        !format_has(context->record->format, HABIT_REGISTRY)) {
        return true;
    }
    if (field_role(field) == ROLE_LAST_PAGE && pages_is_false_end(SLICE(""), text)) {
        report_value(context, RULE_PAGES_FORMAT, field, text,
                     "the last page is %s, which is not a page number", quoted(context, text));
        return true;
    }
    if ((field->classes & HAS_LOWER) && is_spreadsheet_date(text)) {
        report_value(context, RULE_PAGES_FORMAT, field, text,
                     "pages %s were turned into a date, as by a spreadsheet; write the range",
                     quoted(context, text));
        return true;
    }
    bool may_be_date = (field->classes & HAS_SPACE) || slice_at(text, 7) == '-';
    if (!may_be_date || !is_date(context, text)) {
        return false;
    }
    report_misplaced(context, field, text, quoted(context, text), "a date");
    return true;
}
