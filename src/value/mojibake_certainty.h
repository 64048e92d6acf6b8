// How sure it is that some characters were read in the wrong encoding.
#pragma once

typedef enum {
    MOJIBAKE_NONE,
    MOJIBAKE_POSSIBLE, // could also be honest text, as Å² is
    MOJIBAKE_CERTAIN,
} Mojibake;
