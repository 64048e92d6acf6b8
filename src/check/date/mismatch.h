// Two dates of one record that should agree, and do not.
#pragma once

#include "check/date/stated.h"

// Reports `part` of the field, and points to `other` too.
void report_disagreement(const Context *context, const Field *field, Slice part, const Field *other,
                         const char *format, ...) PRINTF_LIKE(5, 6);

// The same for two whole dates. `relation` stands between them in the message.
void report_mismatch(const Context *context, const StatedDate *stated, const char *relation,
                     const StatedDate *other);

// `month` is the field for the month of publication outside any date group, or NULL.
void check_parts_against_date(const Context *context, const Dates *dates, const Field *month);
void check_issued_is_earliest(const Context *context, const Dates *dates);
