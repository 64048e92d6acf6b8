// Reads the people of a work, however its format writes them.
#pragma once

#include "works/parts.h"

// Those beyond this many are left out, as if the list ended in "others".
enum { MOST_PEOPLE = 100 };

// Of a list of names, a person or an organisation.
Written first_family_name(const Field *field);

// Sets the work's people from its record. The arena owns the list.
void read_people(Work *work, Arena *arena);
