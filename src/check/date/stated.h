// What one field, or one set of fields, says about a date. It borrows from the record.
#pragma once

#include "check/check.h"
#include "value/date.h"

typedef struct {
    const Field *field; // holds the year
    Traits traits;      // of the field and of its date group
    Period period;      // has no start year if it is faulty, or too vague to compare
    bool is_faulty;
} StatedDate;

enum { YEARS_AHEAD = 2, FIRST_JOURNAL_YEAR = 1600 };

#define PUBLICATION_TRAITS (BIT(TRAIT_ISSUED) | BIT(TRAIT_PRINT) | BIT(TRAIT_ONLINE))

static inline bool stated_has(const StatedDate *stated, Trait trait) {
    return (stated->traits & BIT(trait)) != 0;
}

static inline bool stated_is_known(const StatedDate *stated) {
    return part_is_known(stated->period.start.year);
}

// Whether the year is right for any work at all, which nearly every year is.
static inline bool is_ordinary_year(const Context *context, int64_t year) {
    return year >= FIRST_JOURNAL_YEAR && year <= context->batch->settings->year + YEARS_AHEAD;
}

// Whether the field is meant as a year: by its role, or as a bare number in RIS's PY and its kin.
bool holds_year(const Record *record, const Field *field);

// The number of the month or day in a field, which may be NULL.
DatePart part_in(const Context *context, const Field *field);

// The date in ISO form, for a message.
const char *period_shown(const Context *context, const Period *period);

#define FIRST_EVENT TRAIT_ISSUED
#define EVENT_COUNT (TRAIT_EMBARGO - FIRST_EVENT + 1)

// A record's first comparable date of each event. Only those that `known` names are set.
typedef struct {
    Traits known;
    StatedDate of[EVENT_COUNT];
    StatedDate loose_issued; // from a year, month and day outside any date group
    StatedDate coded;
} Dates;

static inline const StatedDate *date_of(const Dates *dates, Trait event) {
    return dates->known & BIT(event) ? &dates->of[event - FIRST_EVENT] : NULL;
}
