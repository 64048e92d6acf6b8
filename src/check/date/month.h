// How a month is written when it stands in a field of its own.
#pragma once

#include "model/diagnose.h"

void check_month(const Context *context, const Field *field);
