// Compares the names of journals, books and meetings.
#pragma once

#include "works/work.h"

// Whether the work's container may be the one called `name`, through abbreviations, acronyms,
// "Proceedings of", and the number, place and date of a meeting.
bool work_is_in(const Work *work, Slice name, bool name_is_tex);
