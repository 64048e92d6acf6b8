// All that the options and the configuration say about one file. A Project owns its profiles.
#pragma once

#include "model/settings.h"

typedef struct {
    Settings settings;
    const Format *from;   // or NULL, to recognise the format
    const char *encoding; // or NULL
    Level fail_on;        // LEVEL_COUNT for never
} Profile;
