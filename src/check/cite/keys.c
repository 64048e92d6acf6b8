#include "check/cite/keys.h"

static void add_citation(CitedKeys *cited, const Citation *citation, const Consumer *consumer) {
    TableSlot *slot = table_slot(&cited->by_key, citation->key);
    CitedKey *key = slot->value;
    if (!key) {
        key = slot->value = ARENA_NEW(&cited->arena, CitedKey, 1);
        LIST_PUSH(&cited->keys, key);
    }
    if (!key->first || key->first->is_doubtful) {
        key->first = citation;
        key->consumer = consumer;
    }
    TableSlot *folded = table_slot(&cited->by_folded_key, citation->key);
    if (!folded->value || ((CitedKey *)folded->value)->first->is_doubtful) {
        folded->value = key;
    }
}

void cited_keys_add(CitedKeys *cited, const Manuscript *manuscript) {
    cited->by_folded_key.folded = true;
    cited->cites_all |= manuscript->signs.cites_all || manuscript->unfollowed > 0;
    for (size_t i = 0; i < manuscript->citations.count; i++) {
        add_citation(cited, manuscript->citations.items[i], manuscript->consumer);
    }
    for (size_t i = 0; i < manuscript->own_keys.count; i++) {
        Slice key = manuscript->own_keys.items[i];
        LIST_PUSH(&cited->entries, (EntryKey){key, table_get(&cited->by_key, key) != NULL});
        if (manuscript->consumer == &CONSUMER_PANDOC) {
            table_slot(&cited->overridden, key)->value = cited;
        }
    }
}

// The records of a collection that are cited, or that a cited one needs.
typedef struct {
    const Table *neighbours;
    Table keys;
    LIST(const Record *) to_follow;
} Needed;

static void need(Needed *needed, Slice key) {
    const Record *record = table_get(needed->neighbours, key);
    if (record && !table_get(&needed->keys, record->id)) {
        table_slot(&needed->keys, record->id)->value = needed;
        LIST_PUSH(&needed->to_follow, record);
    }
}

static void need_if_cited(void *needed, const Mention *mention) {
    if (mention->kind == MENTION_CITATION) {
        need(needed, mention->name);
    }
}

// Its parents, the members of its set, and whatever its notes cite.
static void need_linked(Needed *needed, Scan *scan, const Record *record) {
    enum { EFFORT_A_BYTE = 16 };
    EACH_FIELD (field, record) {
        for (Slice keys = field->value; field_role(field) == ROLE_LINK && keys.size > 0;) {
            need(needed, slice_trim(slice_split(&keys, ',')));
        }
        if (field_has(field, TRAIT_TYPESET) && slice_find_byte(field->value, '\\') != NOT_FOUND) {
            scan->effort_left = field->value.size * EFFORT_A_BYTE;
            scan->is_exhausted = false;
            scan_latex(scan, field->value, CERTAIN);
        }
    }
}

static void find_needed(const CitedKeys *cited, Needed *needed) {
    Arena arena = {0};
    Scan scan = {.arena = &arena, .user = needed, .take = need_if_cited};
    for (size_t i = 0; i < cited->keys.count; i++) {
        need(needed, cited->keys.items[i]->first->key);
    }
    while (needed->to_follow.count > 0) {
        need_linked(needed, &scan, needed->to_follow.items[--needed->to_follow.count]);
    }
    scan_end(&scan);
    arena_free(&arena);
}

// A program that reads all entries stops at a key that two of them have, cited or not.
static void need_repeated(Needed *needed, const Batch *batch) {
    for (size_t i = 0; i < batch->records.count; i++) {
        const Record *record = batch->records.items[i];
        const Record *first = table_get(needed->neighbours, record->id);
        if (first && first != record && slice_equals(first->id, record->id)) {
            table_slot(&needed->keys, record->id)->value = needed;
        }
    }
}

// Documents cite by keys that people chose, and not by a registry's or a library's numbers.
static bool can_be_cited(const Batch *batch, const Record *record) {
    return record->role == ROLE_RECORD && record->id.size > 0 &&
           (batch->settings->consumer ||
            ((batch->neighbours || record_has_role(record, ROLE_KEY)) &&
             !format_has(record->format, HABIT_REGISTRY) &&
             !format_has(record->format, HABIT_CATALOGUE)));
}

Records cited_keys_find_uncited(const CitedKeys *cited, const Batch *batch,
                                const Table *overridden) {
    Records uncited = {0};
    Needed needed = {.neighbours = batch->neighbours, .keys = {.folded = true}};
    if (needed.neighbours && !cited->cites_all) {
        find_needed(cited, &needed);
        if (batch->settings->consumer && batch->settings->consumer->reads_all) {
            need_repeated(&needed, batch);
        }
    }
    for (size_t i = 0; i < batch->records.count; i++) {
        Record *record = batch->records.items[i];
        // A citation in the wrong case is one fault, which is reported where it is made.
        bool is_cited = cited->cites_all || table_get(&cited->by_folded_key, record->id) ||
                        table_get(&needed.keys, record->id);
        if (can_be_cited(batch, record) &&
            (!is_cited || (overridden && table_get(overridden, record->id)))) {
            LIST_PUSH(&uncited, record);
        }
    }
    table_free(&needed.keys);
    LIST_FREE(&needed.to_follow);
    return uncited;
}

// An entry may be found by another spelling of its key, or by an alias.
static void supply_from(CitedKeys *cited, const Table *neighbours) {
    for (size_t i = 0; i < cited->keys.count; i++) {
        CitedKey *key = cited->keys.items[i];
        const Record *record = table_get(neighbours, key->first->key);
        if (record) {
            key->is_supplied |= slice_equals_folded(record->id, key->first->key)
                                    ? !key->consumer->minds_case
                                    : !key->consumer->lacks_aliases;
        }
    }
}

static void note_entry(CitedKeys *cited, Slice id) {
    CitedKey *key = table_get(&cited->by_key, id);
    if (key) {
        key->is_supplied = true;
    }
    LIST_PUSH(&cited->entries, (EntryKey){arena_copy(&cited->arena, id), key != NULL});
}

void cited_keys_compare(CitedKeys *cited, Batch *batch, const Records *uncited) {
    if (batch->neighbours) {
        supply_from(cited, batch->neighbours);
    }
    for (size_t i = 0; i < batch->records.count; i++) {
        if (can_be_cited(batch, batch->records.items[i])) {
            note_entry(cited, batch->records.items[i]->id);
        }
    }
    for (size_t i = 0; i < uncited->count; i++) {
        const Record *record = uncited->items[i];
        note_entry(cited, record->id);
        Context context = {batch, record};
        report_span(&context, RULE_CITE_UNUSED, NULL, record->head.span,
                    "no document cites this entry");
    }
}

const Citation *cited_keys_citation_of(const CitedKeys *cited, Slice key) {
    const CitedKey *found = table_get(&cited->by_key, key);
    found = found ? found : table_get(&cited->by_folded_key, key);
    return found ? found->first : NULL;
}

void cited_keys_free(CitedKeys *cited) {
    LIST_FREE(&cited->keys);
    LIST_FREE(&cited->entries);
    table_free(&cited->overridden);
    table_free(&cited->by_key);
    table_free(&cited->by_folded_key);
    arena_free(&cited->arena);
}
