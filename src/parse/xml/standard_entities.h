// The named characters that the DTDs of JATS, PubMed and their kin declare, sorted by name.
// standard_entities.py writes the table. It holds no pointers, so loading it costs nothing.
#pragma once

#include <stddef.h>

typedef struct {
    char name[32];
    char text[8];
} StandardEntity;

extern const StandardEntity STANDARD_ENTITIES[];
extern const size_t STANDARD_ENTITY_COUNT;
