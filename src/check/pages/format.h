// pages-format and pages-style: how pages are written, whatever their order and number.
#pragma once

#include "check/check.h"
#include "value/pages.h"

// Each of these two returns whether it found a fault.
// The first looks at a field's whole text, and the second at one item of its list.
bool check_pages_are_pages(const Context *context, const Field *field, Slice text);
bool check_range_format(const Context *context, const Field *field, const PageRange *range,
                        bool is_first);

void check_range_style(const Context *context, const Field *field, const PageRange *range);
