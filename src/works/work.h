// A work is what a record says about a publication, in the same terms for every format: its title,
// people, date, container, pages and identifiers, each with the field that it stands in.
// A work borrows its text: from the record's batch, or from what works/pack.h unpacked.
#pragma once

#include "works/parts.h"

// The work that a record or a reference describes. It is read at the first call, and the batch's
// arena owns it.
const Work *work_of(Batch *batch, const Record *record);

// Reads only what a sketch needs (works/sketch.h), without allocating, since every record of a
// plain run pays for it: no list of people, no alternatives, and no identifier outside its own
// field.
void work_read_outline(Work *work, const Record *record);

// Whether it is the work's year, or another right one.
bool work_has_year(const Work *work, int year);
