#include "check/duplicates.h"

#include "base/utf8.h"
#include "check/record_keys.h"

enum {
    ENTRIES_A_BLOCK = 1024,
    ID_BYTES = 39,
    MOST_NAMESAKES = 8, // different works remembered under one key, which keeps a search short
};

// All that is kept of a record.
typedef struct {
    RecordKeys keys;
    uint64_t offset;
    Position start;
    uint32_t path;
    uint16_t size;
    uint16_t width; // in columns
    uint8_t id_size;
    char id[ID_BYTES];
} Entry;

// Part of a hash, and an entry's number from 1. The part is enough to move the slot when its table
// grows, and to pass over nearly all others without a look at their entries.
typedef struct {
    uint32_t tag;
    uint32_t entry;
} Slot;

typedef struct {
    Slot *slots;
    size_t capacity;
    size_t count;
} Index;

// An index has at most 8/3 slots a record, and 4/3 more while it grows.
_Static_assert(sizeof(Entry) + sizeof(Slot) * (KEY_COUNT * 8 + 4) / 3 <= 200,
               "a record may cost 200 bytes");

struct Seen {
    LIST(Entry *) blocks;
    uint32_t count;
    Index indexes[KEY_COUNT];
    Strings paths;
};

Seen *seen_new(void) {
    return allocate_zeroed(1, sizeof(Seen));
}

void seen_free(Seen *seen) {
    if (!seen) {
        return;
    }
    for (size_t i = 0; i < seen->blocks.count; i++) {
        free(seen->blocks.items[i]);
    }
    for (size_t i = 0; i < KEY_COUNT; i++) {
        free(seen->indexes[i].slots);
    }
    LIST_FREE(&seen->blocks);
    LIST_FREE(&seen->paths);
    free(seen);
}

static Entry *entry_at(const Seen *seen, uint32_t number) {
    return &seen->blocks.items[(number - 1) / ENTRIES_A_BLOCK][(number - 1) % ENTRIES_A_BLOCK];
}

static void make_room(Index *index) {
    if (index->count * 4 < index->capacity * 3) {
        return;
    }
    Index old = *index;
    index->capacity = larger(old.capacity * 2, 256);
    index->slots = allocate_zeroed(index->capacity, sizeof(Slot));
    for (size_t i = 0; i < old.capacity; i++) {
        size_t at = old.slots[i].tag;
        while (old.slots[i].entry && index->slots[at & (index->capacity - 1)].entry) {
            at++;
        }
        if (old.slots[i].entry) {
            index->slots[at & (index->capacity - 1)] = old.slots[i];
        }
    }
    free(old.slots);
}

static void keep_id(Entry *entry, Slice id) {
    const Slice ellipsis = SLICE("…");
    Slice kept = id;
    for (size_t length = ID_BYTES - ellipsis.size;
         id.size > ID_BYTES && kept.size > ID_BYTES - ellipsis.size; length--) {
        kept = utf8_head(id, length);
    }
    entry->id_size = (uint8_t)kept.size;
    if (kept.size > 0) {
        memcpy(entry->id, kept.data, kept.size);
    }
    if (kept.size < id.size) {
        memcpy(entry->id + kept.size, ellipsis.data, ellipsis.size);
        entry->id_size = (uint8_t)(kept.size + ellipsis.size);
    }
}

static void add_entry(Seen *seen, const Context *context) {
    const Place *head = &context->record->head;
    if (seen->count % ENTRIES_A_BLOCK == 0) {
        LIST_PUSH(&seen->blocks, allocate(ENTRIES_A_BLOCK * sizeof(Entry)));
    }
    if (seen->paths.count == 0 || LIST_LAST(&seen->paths) != context->batch->path) {
        LIST_PUSH(&seen->paths, context->batch->path);
    }
    Entry *entry = entry_at(seen, ++seen->count);
    uint64_t size = head->span.end - head->span.start;
    bool fits = size <= UINT16_MAX && head->end.line == head->start.line;
    *entry = (Entry){
        .keys = *context->record->keys,
        .offset = head->span.start,
        .start = head->start,
        .path = (uint32_t)(seen->paths.count - 1),
        .size = fits ? (uint16_t)size : 0,
        .width = fits ? (uint16_t)(head->end.column - head->start.column) : 0,
    };
    keep_id(entry, context->record->id);
}

static bool is_repeated(const Record *record, const Entry *entry, KeyName name) {
    if (name == KEY_DOI) {
        return !keys_may_share_doi(&entry->keys, record->keys, record->format);
    }
    return name == KEY_ID || keys_name_one_work(&entry->keys, record->keys, record->format);
}

// The earlier record that this one repeats. If there is none, the index is made to lead to the next
// entry, and `*is_indexed` is set.
static const Entry *find_or_index(Seen *seen, const Record *record, KeyName name,
                                  bool *is_indexed) {
    uint64_t hash = record->keys->keys[name];
    Index *index = &seen->indexes[name];
    if (hash == 0) {
        return NULL;
    }
    make_room(index);
    uint32_t tag = (uint32_t)hash;
    for (size_t at = tag, namesakes = 0; namesakes < MOST_NAMESAKES; at++) {
        Slot *slot = &index->slots[at & (index->capacity - 1)];
        if (!slot->entry) {
            *slot = (Slot){tag, seen->count + 1};
            index->count++;
            *is_indexed = true;
            break;
        }
        const Entry *entry = slot->tag == tag ? entry_at(seen, slot->entry) : NULL;
        if (entry && entry->keys.keys[name] == hash) {
            if (is_repeated(record, entry, name)) {
                return entry;
            }
            namesakes++;
        }
    }
    return NULL;
}

static const char *name_of(const Context *context, const Entry *entry) {
    Slice id = {entry->id, entry->id_size};
    bool is_cut = slice_ends(id, "…");
    Slice own =
        is_cut ? slice_head(context->record->id, id.size - strlen("…")) : context->record->id;
    return id.size == 0 || slice_equals(is_cut ? slice_head(id, own.size) : id, own)
               ? "an earlier record"
               : shown(context, id);
}

static Finding *report_repeat(const Context *context, KeyName name, const Entry *earlier) {
    const Record *record = context->record;
    if (name == KEY_WORK) {
        const Field *title = record_field(record, ROLE_TITLE);
        return report_span(
            context, RULE_DUPLICATE_RECORD, NULL, record->head.span, "%s is already entered, as %s",
            title ? quoted(context, title->value) : "this work", name_of(context, earlier));
    }
    const Field *field = record_field(record, name == KEY_ID ? ROLE_KEY : ROLE_DOI);
    if (name == KEY_DOI) {
        return report_value(context, RULE_DUPLICATE_DOI, field, field->value,
                            "DOI %s is already that of %s", shown(context, field->value),
                            name_of(context, earlier));
    }
    return report_span(context, RULE_DUPLICATE_KEY, field, field ? field->span : record->head.span,
                       "key %s is already that of %s",
                       quoted(context, field ? field->value : record->id),
                       name_of(context, earlier));
}

static Place place_of(const Seen *seen, const Entry *entry) {
    return (Place){seen->paths.items[entry->path],
                   {entry->offset, entry->offset + entry->size},
                   entry->start,
                   {entry->start.line, entry->start.column + entry->width}};
}

void seen_add(Seen *seen, const Context *context) {
    if (!context->record->keys || seen->count == UINT32_MAX) {
        return;
    }
    const Entry *reported = NULL;
    bool is_indexed = false;
    bool is_known_work = false;
    for (KeyName name = 0; name < KEY_COUNT; name++) {
        const Entry *earlier = find_or_index(seen, context->record, name, &is_indexed);
        Finding *finding = earlier && earlier != reported && !is_known_work
                               ? report_repeat(context, name, earlier)
                               : NULL;
        if (finding) {
            relate_place(context, finding, place_of(seen, earlier), "the earlier record is here");
            reported = earlier;
            is_known_work = name == KEY_DOI;
        }
    }
    if (is_indexed) {
        add_entry(seen, context);
    }
}
