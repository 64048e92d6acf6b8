// Looks for a work by its title and people, where no identifier has led to it.
#pragma once

#include "verify/online/registries.h"

// Asks Crossref, dblp and OpenAlex in turn until one has the work. If none has, it finds out
// whether one of them should.
void search_registries(Registries *registries, Inquiry *inquiry);
