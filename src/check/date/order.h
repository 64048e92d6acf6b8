// Dates that are in an order that cannot be.
#pragma once

#include "check/date/stated.h"

// Reports a range that ends before it starts, and returns whether this is none.
bool period_is_in_order(const Context *context, const StatedDate *stated, Slice text);

// The coded dates of a reprint that is older than its original.
void report_early_reprint(const Context *context, const Field *field, DatePart reprint,
                          DatePart original);

// The events of one record.
void check_order(const Context *context, const Dates *dates);
