// A work as bytes, for an index or a cache. They are the same on every machine.
#pragma once

#include "works/work.h"

// Whoever stores packed works or search keys stores this too. It rises when either changes.
enum { WORK_PACK_VERSION = 1 };

void work_pack(const Work *work, Buffer *out);

// NULL if the bytes are damaged. The arena owns the work and a copy of its text.
const Work *work_unpack(Slice bytes, Arena *arena);
