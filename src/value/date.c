// The calendar.
#include "value/date.h"

#include "base/nearest.h"

static const char *const MONTHS[] = {"January",   "February", "March",    "April",
                                     "May",       "June",     "July",     "August",
                                     "September", "October",  "November", "December"};

DatePart date_part(Slice digits) {
    int64_t number = digits.size <= 9 ? slice_number(digits) : -1;
    return number < 0 ? (DatePart){0} : (DatePart){digits, (int)number};
}

DatePart month_named(Slice word) {
    for (size_t i = 0; word.size >= 3 && i < COUNT(MONTHS); i++) {
        if (to_upper(word.data[0]) == MONTHS[i][0] &&
            slice_equals_folded(word, slice_head(slice_of(MONTHS[i]), word.size))) {
            return (DatePart){word, (int)i + 1};
        }
    }
    return (DatePart){0};
}

// Other languages change a letter or the ending (Oktober, Septembre, Aprile), so only a letter that
// is dropped, added or swapped inside the word counts.
DatePart month_misspelt(Slice word) {
    for (size_t i = 0; word.size >= 5 && i < COUNT(MONTHS); i++) {
        Slice name = slice_of(MONTHS[i]);
        size_t same = 0;
        while (same < name.size && to_lower(slice_at(word, same)) == to_lower(name.data[same])) {
            same++;
        }
        bool is_changed = word.size == name.size && slice_equals_folded(slice_from(word, same + 1),
                                                                        slice_from(name, same + 1));
        if (same > 0 && same + 2 < name.size && !is_changed && name.size >= 7 &&
            edit_distance(word, name, 1) == 1) {
            return (DatePart){word, (int)i + 1};
        }
    }
    return (DatePart){0};
}

const char *month_name(int month) {
    return MONTHS[month - 1];
}

static bool is_calendar_month(DatePart month) {
    return part_is_known(month) && month.number >= 1 && month.number <= 12;
}

int days_in_month(DatePart year, DatePart month) {
    static const int DAYS[] = {31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (!is_calendar_month(month)) {
        return 31;
    }
    bool leaps = year.number % 4 == 0 && (year.number % 100 != 0 || year.number % 400 == 0);
    return month.number == 2 && part_is_known(year) && !leaps ? 28 : DAYS[month.number - 1];
}

int64_t date_day_number(const Date *date) {
    // In years that begin in March, the leap day comes last.
    enum { DAYS_BEFORE_1970 = 719469 };
    int64_t year = date->year.number - (date->month.number <= 2);
    int64_t month = (date->month.number + 9) % 12;
    return year * 365 + year / 4 - year / 100 + year / 400 + (month * 153 + 2) / 5 +
           date->day.number - DAYS_BEFORE_1970;
}

int date_compare(const Date *a, const Date *b) {
    if (!part_is_known(a->year) || !part_is_known(b->year)) {
        return 0;
    }
    if (a->year.number != b->year.number) {
        return a->year.number - b->year.number;
    }
    if (!is_calendar_month(a->month) || !is_calendar_month(b->month)) {
        return 0;
    }
    if (a->month.number != b->month.number) {
        return a->month.number - b->month.number;
    }
    return part_is_known(a->day) && part_is_known(b->day) ? a->day.number - b->day.number : 0;
}

static void append_iso(Buffer *out, const Date *date) {
    buffer_format(out, "%04d", date->year.number);
    if (part_is_known(date->month)) {
        buffer_format(out, "-%02d", date->month.number);
        if (part_is_known(date->day)) {
            buffer_format(out, "-%02d", date->day.number);
        }
    }
}

void period_append_iso(Buffer *out, const Period *period) {
    append_iso(out, &period->start);
    if (part_is_known(period->end.year)) {
        buffer_add_byte(out, '/');
        append_iso(out, &period->end);
    }
}
