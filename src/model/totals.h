// What a whole run came to, as every report may tell it.
#pragma once

#include "model/rule.h"

typedef struct {
    size_t files;
    size_t records;
    size_t findings[LEVEL_COUNT];
    size_t problems; // files that could not be checked, and the like
} Totals;
