// How two works agree in one respect.
#pragma once

typedef enum {
    AGREEMENT_ABSENT,  // neither has it
    AGREEMENT_UNKNOWN, // only one has it, or the two cannot be compared
    AGREEMENT_DIFFERENT,
    AGREEMENT_NEAR, // not the same, but two right records of one work can differ so
    AGREEMENT_SAME,
} Agreement;
