// Dates that are not written as their field demands. `text` is a part of the field's value.
#pragma once

#include "check/date/stated.h"

// Reports a date in EDTF that biber does not read.
void check_biber_reads(const Context *context, const StatedDate *stated, Slice text);

void report_unreadable_date(const Context *context, const StatedDate *stated, Slice text);
void report_unreadable_parts(const Context *context, const Field *field, Slice text);

// One that could be read all the same, and so can be rewritten.
void report_date_in_prose(const Context *context, const StatedDate *stated, Slice text);

// Returns whether a field for the year holds more than that, or something else.
bool check_only_year(const Context *context, const StatedDate *stated, Slice text);
