// Dates in the notations that formats use, and in prose. Reading judges only the form, so a date
// that was read may still not exist. All texts in a result are slices of the input.
#pragma once

#include "base/buffer.h"

// A part that is absent or unspecified, as in 199X, has no text.
typedef struct {
    Slice text;
    int number;
} DatePart;

typedef struct {
    DatePart year;
    DatePart month;
    DatePart day;
} Date;

// A single date has an empty end, as does an open range.
typedef struct {
    Date start;
    Date end;
} Period;

static inline bool part_is_known(DatePart part) {
    return part.text.size > 0;
}

// The part that one to nine digits spell, or an unknown one.
DatePart date_part(Slice digits);

// The month that an English name or its abbreviation stands for, or an unknown part.
DatePart month_named(Slice word);
const char *month_name(int month);

// The month whose English name this is but for one slip of the hand, or an unknown part.
DatePart month_misspelt(Slice word);

// The most that the month can have: 29 for February of an unknown year.
int days_in_month(DatePart year, DatePart month);

// Days since 1970 of a whole date.
int64_t date_day_number(const Date *date);

// Below, at or above zero, comparing only the parts that both have.
int date_compare(const Date *a, const Date *b);

// Appends 2019-05-03, or 2019-05/2019-06.
void period_append_iso(Buffer *out, const Period *period);

// Each returns whether the whole text is in its notation, which model/vocabulary.h explains.
bool date_read_iso(Slice text, Period *period);
bool date_read_edtf(Slice text, Period *period);
bool date_read_slashed(Slice text, Period *period);
bool date_read_compact(Slice text, Period *period);
bool date_read_parts(Slice json, Period *period);

// Appends a date that date_read_edtf has read, in the spelling that biber reads: not that of the
// 2012 draft, in which 199u is 199X. Returns false if biber reads it in no spelling.
bool date_spell_for_biber(Slice text, Buffer *out);

// Reads a date that can mean only one thing, such as "26.09.2013" or "24-26 May, 2002".
bool date_read_prose(Slice text, Period *period);

// Reads a date such as "05.09.2013", whose day and month may be either way round.
bool date_read_ambiguous(Slice text, Date *day_first);

// Reads "May 3" or "3 May", and leaves the year as it is.
bool date_read_month_and_day(Slice text, Date *date);

// Moves text up to the next number of exactly four digits out of `text`, and that number too.
bool years_take(Slice *text, DatePart *year);
