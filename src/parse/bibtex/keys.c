#include "parse/bibtex/keys.h"

Link *add_link(Batch *file, Record *record, Link link) {
    link.next = record->links;
    record->links = ARENA_NEW(&file->arena, Link, 1);
    *record->links = link;
    return record->links;
}

// Returns the record that has the key from now on, which is the first to ask for it.
static Record *claim(Table *table, Slice key, Record *record) {
    TableSlot *slot = table_slot(table, key);
    slot->value = slot->value ? slot->value : record;
    return slot->value;
}

static void add_key(Keys *keys, Batch *file, Record *record, bool needs_exact) {
    Record *twin = claim(&keys->folded, record->id, record);
    if (twin == record && !needs_exact) {
        return;
    }
    claim(&keys->exact, twin->id, twin);
    if (claim(&keys->exact, record->id, record) == record && twin != record) {
        add_link(file, record, (Link){.kind = LINK_CASE_TWIN, .key = record->id, .target = twin});
    }
}

static const Field *aliases_of(const Record *record, const char *const *name) {
    return name && (record->traits & BIT(TRAIT_LIST)) ? record_field_named(record, slice_of(*name))
                                                      : NULL;
}

static bool needs_exact_keys(const Keys *keys, Batch *const *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *const *name = format_fact(files[i]->format, "key-aliases");
        if (keys_table(keys, files[i]->format) == &keys->exact) {
            return true;
        }
        for (size_t j = 0; j < files[i]->records.count; j++) {
            if (aliases_of(files[i]->records.items[j], name)) {
                return true;
            }
        }
    }
    return false;
}

static void add_aliases(Keys *keys, Batch *file, Record *record, const Field *field) {
    for (Slice list = field->value; list.size > 0;) {
        Slice alias = slice_trim(slice_split(&list, ','));
        if (alias.size == 0) {
            continue;
        }
        claim(&keys->folded, alias, record);
        const Record *owner = claim(&keys->exact, alias, record);
        if (!slice_equals(owner->id, record->id)) {
            add_link(file, record,
                     (Link){.kind = LINK_ALIAS, .field = field, .key = alias, .target = owner});
        }
    }
}

void keys_collect(Keys *keys, Batch *const *files, size_t count) {
    keys->folded.folded = true;
    bool needs_exact = needs_exact_keys(keys, files, count);
    for (size_t i = 0; i < count; i++) {
        table_reserve(&keys->folded, keys->folded.count + files[i]->records.count);
        for (size_t j = 0; j < files[i]->records.count; j++) {
            if (files[i]->records.items[j]->id.size > 0) {
                add_key(keys, files[i], files[i]->records.items[j], needs_exact);
            }
        }
    }
    // A key wins over an alias, wherever each stands.
    for (size_t i = 0; needs_exact && i < count; i++) {
        const char *const *name = format_fact(files[i]->format, "key-aliases");
        for (size_t j = 0; j < files[i]->records.count; j++) {
            Record *record = files[i]->records.items[j];
            const Field *field = aliases_of(record, name);
            if (field) {
                add_aliases(keys, files[i], record, field);
            }
        }
    }
}

void keys_free(Keys *keys) {
    table_free(&keys->exact);
    table_free(&keys->folded);
}
