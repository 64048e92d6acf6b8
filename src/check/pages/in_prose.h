// Page ranges in running text, such as the citation of a host.
#pragma once

#include "base/slice.h"

// The first two numbers that follow a label of pages, with the dash between them; or nothing.
Slice find_page_range(Slice text);
