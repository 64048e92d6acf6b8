// duplicate-value where the fields themselves differ: an item twice in one list, one long text in
// two fields, and one ORCID iD on two people.
#pragma once

#include "model/diagnose.h"

void check_repeated_values(const Context *context);
