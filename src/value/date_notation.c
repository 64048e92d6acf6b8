// The notations that are meant for programs.
#include "value/date.h"

static bool is_unspecified(char c) {
    return c == 'X' || c == 'u'; // the second is from the 2012 draft of EDTF
}

static bool is_digit_or_unspecified(char c) {
    return is_digit(c) || is_unspecified(c);
}

static bool is_doubt(char c) {
    return c == '?' || c == '~' || c == '%';
}

static bool take_part(Slice *text, size_t size, bool extended, DatePart *part) {
    Slice digits = slice_take_while(text, extended ? is_digit_or_unspecified : is_digit);
    *part = date_part(digits);
    return digits.size == size;
}

static bool take_two_digits(Slice *text, int most) {
    int64_t number = slice_number(slice_head(*text, 2));
    bool found = text->size >= 2 && number >= 0 && number <= most;
    *text = slice_from(*text, 2);
    return found;
}

// biber wants a T and whole seconds; others are less strict.
static bool is_time(Slice text, bool extended) {
    if (!(slice_skip(&text, "T") || (!extended && slice_skip(&text, " "))) ||
        !take_two_digits(&text, 24) || !slice_skip(&text, ":") || !take_two_digits(&text, 59) ||
        (slice_skip(&text, ":") ? !take_two_digits(&text, 60) : extended)) {
        return false;
    }
    if (!extended && slice_skip(&text, ".")) {
        slice_take_while(&text, is_digit);
    }
    if (slice_skip(&text, "+") || slice_skip(&text, "-")) {
        bool has_hours = take_two_digits(&text, 23);
        slice_skip(&text, ":");
        return has_hours && (text.size == 0 || (take_two_digits(&text, 59) && text.size == 0));
    }
    return text.size == 0 || slice_is(text, "Z");
}

static bool is_distant_year(Slice text) {
    if (!slice_skip(&text, "Y")) {
        return false;
    }
    slice_skip(&text, "-");
    return slice_all(text, is_digit);
}

static bool read_point(Slice text, bool extended, Date *date) {
    if (extended && is_distant_year(text)) {
        return true;
    }
    bool before_era = slice_skip(&text, "-");
    if (!take_part(&text, 4, extended, &date->year) ||
        (slice_skip(&text, "-") && !take_part(&text, 2, extended, &date->month)) ||
        (slice_skip(&text, "-") && !take_part(&text, 2, extended, &date->day))) {
        return false;
    }
    date->year.number *= before_era ? -1 : 1;
    if (extended) {
        slice_take_while(&text, is_doubt);
    }
    return text.size == 0 || (part_is_known(date->day) && is_time(text, extended));
}

static bool read_end(Slice text, bool extended, Date *date) {
    return text.size == 0 || slice_is(text, "..") || slice_is(text, "unknown") ||
           slice_is(text, "open") || read_point(text, extended, date);
}

static bool read_interval(Slice text, bool extended, Period *period) {
    *period = (Period){0};
    size_t slash = slice_find_byte(text, '/');
    if (slash == NOT_FOUND) {
        return read_point(text, extended, &period->start);
    }
    return text.size > 1 && read_end(slice_head(text, slash), extended, &period->start) &&
           read_end(slice_from(text, slash + 1), extended, &period->end);
}

bool date_read_iso(Slice text, Period *period) {
    return read_interval(text, false, period);
}

bool date_read_edtf(Slice text, Period *period) {
    return read_interval(text, true, period);
}

// Exporters write zeros for what they do not know.
static DatePart unless_zero(DatePart part) {
    return part.number == 0 ? (DatePart){0} : part;
}

bool date_read_slashed(Slice text, Period *period) {
    Slice year = slice_split(&text, '/');
    bool stops_early = slice_find_byte(text, '/') == NOT_FOUND;
    Slice month = slice_split(&text, '/');
    Slice day = slice_split(&text, '/');
    day =
        slice_at(day, strlen("28 06")) == ':' ? slice_split(&day, ' ') : day; // MEDLINE adds a time
    Date date = {date_part(year), date_part(month), date_part(day)};
    *period = (Period){.start = {date.year, unless_zero(date.month), unless_zero(date.day)}};
    bool is_next_year = stops_early && date.month.number == (date.year.number + 1) % 100;
    return year.size == 4 && part_is_known(date.year) && month.size <= 2 && day.size <= 2 &&
           month.size == date.month.text.size && day.size == date.day.text.size && !is_next_year;
}

bool date_read_compact(Slice text, Period *period) {
    Slice digits = slice_take_while(&text, is_digit);
    *period = (Period){.start = {date_part(slice_head(digits, 4)),
                                 unless_zero(date_part(slice_part(digits, 4, 6))),
                                 unless_zero(date_part(slice_part(digits, 6, 8)))}};
    return (digits.size == 8 || digits.size == 12 || digits.size == 14) &&
           (text.size == 0 || (slice_skip(&text, ".") && slice_all(text, is_digit)));
}

static ALWAYS_INLINE bool take_sign(Slice *json, char sign) {
    if (slice_at(*json, 0) <= ' ') {
        slice_take_while(json, is_space);
    }
    bool found = slice_at(*json, 0) == sign;
    *json = slice_from(*json, found);
    return found;
}

// A number, a number in quotation marks, "" or null.
static bool take_json_part(Slice *json, DatePart *part) {
    bool is_string = take_sign(json, '"');
    bool is_negative = take_sign(json, '-');
    *part = date_part(slice_take_while(json, is_digit));
    part->number *= is_negative ? -1 : 1;
    return is_string ? take_sign(json, '"') : part_is_known(*part) || slice_skip(json, "null");
}

static bool take_json_date(Slice *json, Date *date) {
    if (!take_sign(json, '[')) {
        return slice_skip(json, "null");
    }
    return take_sign(json, ']') ||
           (take_json_part(json, &date->year) &&
            (!take_sign(json, ',') || take_json_part(json, &date->month)) &&
            (!take_sign(json, ',') || take_json_part(json, &date->day)) && take_sign(json, ']'));
}

bool date_read_parts(Slice json, Period *period) {
    *period = (Period){0};
    return take_sign(&json, '[') &&
           (take_sign(&json, ']') ||
            (take_json_date(&json, &period->start) &&
             (!take_sign(&json, ',') || take_json_date(&json, &period->end)) &&
             take_sign(&json, ']')));
}
