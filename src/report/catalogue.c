#include "report/catalogue.h"

const CatalogueEntry *catalogue_add(Catalogue *catalogue, const char *name, const void *item) {
    CatalogueEntry *entry = table_get(&catalogue->by_name, slice_of(name));
    if (!entry) {
        Slice key = arena_copy(&catalogue->arena, slice_of(name));
        entry = ARENA_NEW(&catalogue->arena, CatalogueEntry, 1);
        *entry = (CatalogueEntry){key.data, item, catalogue->entries.count, 0};
        table_slot(&catalogue->by_name, key)->value = entry;
        LIST_PUSH(&catalogue->entries, entry);
    }
    entry->count++;
    return entry;
}

void catalogue_free(Catalogue *catalogue) {
    LIST_FREE(&catalogue->entries);
    table_free(&catalogue->by_name);
    arena_free(&catalogue->arena);
}
