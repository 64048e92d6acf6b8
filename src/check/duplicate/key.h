// Keys that are used twice.
#pragma once

#include "model/diagnose.h"

// `field` holds the key, or is NULL. `owner` names what had the key first.
Finding *report_repeated_key(const Context *context, const Field *field, Span span, Slice key,
                             const char *owner);
