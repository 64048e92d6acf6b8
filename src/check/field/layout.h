// Which XML elements may stand in another, in what order and how often.
#pragma once

#include "check/check.h"

// Reports the first way in which `field`, or the record if that is NULL, breaks such demands.
void check_layout(const Context *context, const Field *field);
