// Reads what one field, or one set of fields, says about a date, and reports what is wrong with
// that alone. A Statement borrows from the record.
#pragma once

#include "model/diagnose.h"
#include "value/date.h"

typedef struct {
    const Field *field; // holds the year
    Traits traits;      // of the field and of its date group
    Period period;      // has no start year if it is faulty, or too vague to compare
} Statement;

enum { YEARS_AHEAD = 2, FIRST_JOURNAL_YEAR = 1600 };

#define PUBLICATION_TRAITS (BIT(TRAIT_ISSUED) | BIT(TRAIT_PRINT) | BIT(TRAIT_ONLINE))

static inline bool statement_has(const Statement *statement, Trait trait) {
    return (statement->traits & BIT(trait)) != 0;
}

static inline bool statement_is_known(const Statement *statement) {
    return part_is_known(statement->period.start.year);
}

// Whether the year is right for any work at all, which nearly every year is.
static inline bool is_ordinary_year(const Context *context, int64_t year) {
    return year >= FIRST_JOURNAL_YEAR && year <= context->batch->settings->year + YEARS_AHEAD;
}

// Whether the field is meant as a year: by its role, or as a bare number in RIS's PY and its kin.
bool holds_year(const Record *record, const Field *field);

// A date as text, a date-time or date-parts.
Statement statement_of_text(const Context *context, const Field *field, Traits traits);

// A date in separate fields, of which any may be NULL.
Statement statement_of_fields(const Context *context, const Field *year, const Field *month,
                              const Field *day, Traits traits);

// The number of the month or day in a field, which may be NULL.
DatePart part_in(const Context *context, const Field *field);

// The date in ISO form, for a message.
const char *period_shown(const Context *context, const Period *period);

// Each reports what cannot be, or is hard to believe, and returns whether there is no such thing.
// The first judges `statement->period`, which was read from `text`; the others judge one part.
bool period_is_sound(const Context *context, const Statement *statement, Slice text);
bool month_is_sound(const Context *context, const Field *field, const Date *date, Traits traits);
bool day_is_sound(const Context *context, const Field *field, const Date *date);

// Reports date-mismatch at `statement`. `relation` stands between the two dates in the message.
void report_mismatch(const Context *context, const Statement *statement, const char *relation,
                     const Statement *other);
