#include "check/date/instant.h"

#include "check/date/mismatch.h"
#include "check/date/read.h"
#include "os/clock.h"

enum { SECONDS_A_DAY = 86400 };

static void report_timestamp(const Context *context, const Field *field, int64_t seconds,
                             const Field *other) {
    struct tm utc;
    char moment[64];
    if (os_time_in_utc(seconds, &utc) &&
        strftime(moment, sizeof moment, "%Y-%m-%dT%H:%M:%SZ", &utc)) {
        report_disagreement(context, field, field->value, other, "%s %s is %s, but %s is %s",
                            labelled(context, field), shown(context, field->value), moment,
                            labelled(context, other), shown(context, other->value));
    }
}

// The time of 2019-05-03T10:20:30Z in seconds, or -1 if it is written in another way.
static int64_t time_of_day(Slice text) {
    int64_t hours = slice_number(slice_part(text, 11, 13));
    int64_t minutes = slice_number(slice_part(text, 14, 16));
    int64_t seconds = slice_number(slice_part(text, 17, 19));
    return hours < 0 || minutes < 0 || seconds < 0 ? -1 : (hours * 60 + minutes) * 60 + seconds;
}

// Crossref writes milliseconds, but its documentation says seconds. Either may be rounded.
static void check_timestamp(const Context *context, const Field *field, const StatedDate *other) {
    int64_t count = slice_number(field->value);
    if (count < 0 || !other->field || !part_is_known(other->period.start.day)) {
        return;
    }
    int64_t time =
        field_role(other->field) == ROLE_DATE_TIME ? time_of_day(other->field->value) : -1;
    int64_t from =
        date_day_number(&other->period.start) * SECONDS_A_DAY + (time < 0 ? 0 : time - 1);
    int64_t until = from + (time < 0 ? SECONDS_A_DAY : 3);
    int64_t seconds = count / 1000;
    if ((seconds < from || seconds >= until) && (count < from || count >= until)) {
        report_timestamp(context, field, seconds, other->field);
    }
}

// A time in another zone than UTC may lie in another day.
void check_instant(const Context *context, const StatedDate *parts, const Field *date_time,
                   const Field *timestamp, Traits traits) {
    if (date_time) {
        StatedDate instant = read_date_text(context, date_time, traits);
        if (slice_last(date_time->value) != 'Z') {
            return;
        }
        if (parts->field && date_compare(&instant.period.start, &parts->period.start) != 0) {
            report_mismatch(context, &instant, "differs from", parts);
            return;
        }
        if (timestamp && part_is_known(instant.period.start.day)) {
            check_timestamp(context, timestamp, &instant);
            return;
        }
    }
    if (timestamp) {
        check_timestamp(context, timestamp, parts);
    }
}
