// Page ranges in running text, such as the citation of a host.
#pragma once

#include "model/diagnose.h"

// The first two numbers that follow a label of pages, with the dash between them; or nothing.
Slice find_page_range(Slice text);

// Reports what find_page_range found in the field's value, if it can only be a reversed range.
void check_range_in_prose(const Context *context, const Field *field, Slice text);
