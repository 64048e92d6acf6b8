// The finding that the checks of forms, layouts and tags share.
#pragma once

#include "check/check.h"

// `field` is NULL for the record itself.
Finding *report_shape(const Context *context, const Field *field, Span span, const char *format,
                      ...) PRINTF_LIKE(4, 5);
