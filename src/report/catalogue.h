// Numbers the distinct names that a report meets, such as its rules or files, and counts how often
// each occurs. It owns copies of the names. A zeroed Catalogue is empty and ready for use.
#pragma once

#include "base/arena.h"
#include "base/list.h"
#include "base/table.h"

typedef struct {
    const char *name;
    const void *item; // what came with the name the first time; borrowed
    size_t index;     // in `entries`
    size_t count;
} CatalogueEntry;

typedef struct {
    LIST(CatalogueEntry *) entries; // in the order in which they were met
    Table by_name;
    Arena arena;
} Catalogue;

// Counts one more occurrence of `name`. The entry lasts as long as the catalogue.
const CatalogueEntry *catalogue_add(Catalogue *catalogue, const char *name, const void *item);

void catalogue_free(Catalogue *catalogue);
