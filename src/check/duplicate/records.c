#include "check/duplicate/records.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "check/duplicate/copy.h"
#include "check/duplicate/key.h"
#include "check/value.h"
#include "value/doi.h"
#include "value/fold.h"
#include "works/compare.h"

enum {
    ENTRIES_A_BLOCK = 1024,
    ID_BYTES = 33,
    MOST_NAMESAKES = 8, // different works remembered under one hash, which keeps a search short
};

// Records are looked up by these.
typedef enum { KEY_ID, KEY_DOI, KEY_TITLE, KEY_COUNT } KeyName;

typedef struct RecordKeys {
    uint64_t keys[KEY_COUNT]; // 0 if the record has no such thing
    Sketch sketch;
} RecordKeys;

static uint64_t id_key(const Record *record, Slice id) {
    if (id.size == 0) {
        return 0;
    }
    uint64_t hash =
        format_has(record->format, HABIT_FOLDED_KEYS) ? hash_folded(id) : hash_slice(id);
    // A control number is unique only within the library that 003 names.
    const Field *library =
        format_has(record->format, HABIT_MARC) ? record_field_named(record, SLICE("003")) : NULL;
    return (library ? hash_mix(hash, hash_slice(library->value)) : hash) | 1;
}

void duplicates_prepare(Batch *batch, Record *record, bool only_keys) {
    // Of an entry that lends its fields, only the key is compared.
    if (record->role != ROLE_RECORD || (record->stub && !record_is_tex(record)) ||
        format_has(record->format, HABIT_REPEATS_WORKS)) {
        return;
    }
    Work outline;
    work_read_outline(&outline, record);
    RecordKeys *keys = arena_allocate(&batch->arena, sizeof *keys);
    record->keys = keys;
    *keys = (RecordKeys){.keys[KEY_ID] = id_key(record, work_text(&outline, PART_KEY))};
    if (!only_keys && !record->stub) {
        if (!batch->containers) {
            batch->containers = ARENA_NEW(&batch->arena, KnownContainers, 1);
        }
        SketchHashes hashes =
            sketch_work(&outline, batch->containers, &batch->scratch, &keys->sketch);
        keys->keys[KEY_DOI] = hashes.doi;
        keys->keys[KEY_TITLE] = hashes.title;
    }
}

const RecordKeys *duplicates_copy_keys(const Record *record, Arena *arena) {
    size_t size = sizeof *record->keys;
    return record->keys ? memcpy(arena_allocate(arena, size), record->keys, size) : NULL;
}

// All that is kept of a record. Each hash is kept in halves: one here, and the other in its slot.
typedef struct {
    uint64_t offset;
    uint32_t line;
    uint32_t column;
    uint32_t path;
    uint32_t hashes[KEY_COUNT];
    Sketch sketch;
    uint8_t size;
    uint8_t width; // in columns
    uint8_t id_size;
    char id[ID_BYTES];
} Entry;

// Half of a hash, and an entry's number from 1. The half is enough to move the slot when its table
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

// An index has at most 15/8 slots a record, and 10/8 more while it grows.
_Static_assert(sizeof(Entry) + sizeof(Slot) * (KEY_COUNT * 15 + 10) / 8 <= 160,
               "a record may cost 160 bytes");

struct EarlierRecords {
    LIST(Entry *) blocks;
    uint32_t count;
    Index indexes[KEY_COUNT];
    Strings paths;
};

EarlierRecords *earlier_records_new(void) {
    return allocate_zeroed(1, sizeof(EarlierRecords));
}

void earlier_records_free(EarlierRecords *records) {
    if (!records) {
        return;
    }
    for (size_t i = 0; i < records->blocks.count; i++) {
        free(records->blocks.items[i]);
    }
    for (size_t i = 0; i < KEY_COUNT; i++) {
        free(records->indexes[i].slots);
    }
    LIST_FREE(&records->blocks);
    LIST_FREE(&records->paths);
    free(records);
}

static Entry *entry_at(const EarlierRecords *records, uint32_t number) {
    return &records->blocks.items[(number - 1) / ENTRIES_A_BLOCK][(number - 1) % ENTRIES_A_BLOCK];
}

static Slot *first_slot(const Index *index, uint32_t tag) {
    return &index->slots[(tag * (uint64_t)index->capacity) >> 32];
}

static Slot *next_slot(const Index *index, Slot *slot) {
    return slot + 1 < index->slots + index->capacity ? slot + 1 : index->slots;
}

// Grows by half, since doubling would leave most of a large index empty.
static void make_room(Index *index) {
    if (index->count * 5 < index->capacity * 4) {
        return;
    }
    Index old = *index;
    index->capacity = larger(old.capacity + old.capacity / 2, 256);
    index->slots = allocate_zeroed(index->capacity, sizeof(Slot));
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].entry) {
            Slot *slot = first_slot(index, old.slots[i].tag);
            while (slot->entry) {
                slot = next_slot(index, slot);
            }
            *slot = old.slots[i];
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

// The search for one record: the hash under which each index has taken it in, or 0.
typedef struct {
    const Record *record;
    uint64_t indexed[KEY_COUNT];
    const Entry *version; // its preprint, or what it is the preprint of
} Search;

static void add_entry(EarlierRecords *records, const Context *context, const Search *search) {
    const Place *head = &context->record->head;
    if (records->count % ENTRIES_A_BLOCK == 0) {
        LIST_PUSH(&records->blocks, allocate(ENTRIES_A_BLOCK * sizeof(Entry)));
    }
    if (records->paths.count == 0 || LIST_LAST(&records->paths) != context->batch->path) {
        LIST_PUSH(&records->paths, context->batch->path);
    }
    Entry *entry = entry_at(records, ++records->count);
    uint64_t size = head->span.end - head->span.start;
    bool fits = size <= UINT8_MAX && head->end.line == head->start.line;
    *entry = (Entry){
        .offset = head->span.start,
        .line = (uint32_t)smaller(head->start.line, UINT32_MAX),
        .column = (uint32_t)smaller(head->start.column, UINT32_MAX),
        .path = (uint32_t)(records->paths.count - 1),
        .sketch = context->record->keys->sketch,
        .size = fits ? (uint8_t)size : 0,
        .width = fits ? (uint8_t)(head->end.column - head->start.column) : 0,
    };
    for (size_t i = 0; i < KEY_COUNT; i++) {
        entry->hashes[i] = (uint32_t)search->indexed[i];
    }
    keep_id(entry, context->record->id);
}

static bool are_preprint_and_article(const Comparison *c) {
    const Sketch *published = c->a.is_preprint ? &c->b : &c->a;
    return c->relation == RELATION_ALIKE && c->a.is_preprint != c->b.is_preprint &&
           is_contribution(published->kind) && published->marks[ASPECT_CONTAINER];
}

static bool is_repeated(Search *search, const Entry *entry, KeyName name) {
    if (name == KEY_ID) {
        return true;
    }
    const Record *record = search->record;
    Comparison comparison = compare_sketches(&entry->sketch, &record->keys->sketch, record->format);
    if (name == KEY_TITLE && !search->version && are_preprint_and_article(&comparison)) {
        search->version = entry;
    }
    return name == KEY_DOI ? !may_share_doi(&comparison, record->format)
                           : comparison.relation == RELATION_SAME;
}

// The earlier record that this one repeats. If there is none, the index is made to lead to the next
// entry.
static const Entry *look_up(EarlierRecords *records, Search *search, KeyName name, uint64_t hash) {
    Index *index = &records->indexes[name];
    make_room(index);
    uint32_t tag = (uint32_t)(hash >> 32);
    size_t namesakes = 0;
    Slot *slot = first_slot(index, tag);
    for (; slot->entry && namesakes < MOST_NAMESAKES; slot = next_slot(index, slot)) {
        const Entry *entry = slot->tag == tag ? entry_at(records, slot->entry) : NULL;
        if (entry && entry->hashes[name] == (uint32_t)hash) {
            if (is_repeated(search, entry, name)) {
                return entry;
            }
            namesakes++;
        }
    }
    if (namesakes < MOST_NAMESAKES) {
        *slot = (Slot){tag, records->count + 1};
        index->count++;
        search->indexed[name] = hash;
    }
    return NULL;
}

// Where many works share a title or a book's DOI, the later ones are filed under more of what they
// say, a step at a time.
static const Entry *find_or_index(EarlierRecords *records, Search *search, KeyName name) {
    static const Aspect STEPS[][2] = {{ASPECT_FIRST_AUTHOR, ASPECT_YEAR},
                                      {ASPECT_TITLE, ASPECT_FIRST_PAGE},
                                      {ASPECT_VOLUME, ASPECT_ISSUE}};
    const RecordKeys *keys = search->record->keys;
    const uint16_t *marks = keys->sketch.marks;
    uint64_t hash = keys->keys[name];
    const Entry *earlier = hash ? look_up(records, search, name, hash) : NULL;
    for (size_t i = 0; hash && !earlier && !search->indexed[name] && i < COUNT(STEPS); i++) {
        hash = hash_mix(hash, (uint64_t)marks[STEPS[i][0]] << 16 | marks[STEPS[i][1]]) | 1;
        earlier = look_up(records, search, name, hash);
    }
    return earlier;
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

// A finding's subject is what both records have, so that a baseline holds if they change places.
static void set_subject(const Context *context, Finding *finding, Slice text) {
    if (finding) {
        Buffer *scratch = &context->batch->scratch;
        scratch->size = 0;
        fold_letters(text, record_is_tex(context->record), scratch);
        finding->subject = arena_copy(&context->batch->arena, buffer_slice(scratch));
    }
}

static Finding *report_work(const Context *context, const Entry *earlier) {
    const Field *title = record_field(context->record, ROLE_TITLE);
    Finding *finding =
        report_span(context, RULE_DUPLICATE_RECORD, NULL, context->record->head.span,
                    "%s is already entered, as %s",
                    title ? quoted(context, title->value) : "this work", name_of(context, earlier));
    set_subject(context, finding, title ? title->value : SLICE(""));
    return finding;
}

static Finding *report_version(const Context *context, const Entry *earlier) {
    const Field *field = record_field(context->record, ROLE_TITLE);
    Slice title = field ? field->value : SLICE("");
    Finding *finding = report_span(context, RULE_DUPLICATE_PREPRINT, NULL,
                                   context->record->head.span, "the %s of %s is entered too, as %s",
                                   earlier->sketch.is_preprint ? "preprint" : "published version",
                                   quoted(context, title), name_of(context, earlier));
    set_subject(context, finding, title);
    return finding;
}

static Finding *report_doi(const Context *context, const Entry *earlier) {
    const Field *field = record_field(context->record, ROLE_DOI);
    Slice name = doi_split(field->value).name;
    Finding *finding = report_value(context, RULE_DUPLICATE_DOI, field, field->value,
                                    "DOI %s is already that of %s", shown(context, name),
                                    name_of(context, earlier));
    set_subject(context, finding, name);
    return finding;
}

static Finding *report_key(const Context *context, const Entry *earlier) {
    const Record *record = context->record;
    const Field *field = record_field(record, ROLE_KEY);
    Slice key = field ? field->value : record->id;
    Finding *finding = report_repeated_key(context, field, field ? field->span : record->head.span,
                                           key, name_of(context, earlier));
    set_subject(context, finding, key);
    offer_removal_of_copy(context, finding);
    return finding;
}

static Finding *(*const REPORTERS[KEY_COUNT])(const Context *, const Entry *) = {
    [KEY_ID] = report_key, [KEY_DOI] = report_doi, [KEY_TITLE] = report_work};

static Place place_of(const EarlierRecords *records, const Entry *entry) {
    return (Place){records->paths.items[entry->path],
                   {entry->offset, entry->offset + entry->size},
                   {entry->line, entry->column},
                   {entry->line, (uint64_t)entry->column + entry->width}};
}

uint64_t duplicates_identity(const Record *record) {
    const RecordKeys *keys = record->keys;
    if (!keys || keys->sketch.is_vague || !keys->keys[KEY_TITLE]) {
        return 0;
    }
    const uint16_t *marks = keys->sketch.marks;
    uint64_t beside = (uint64_t)marks[ASPECT_FIRST_AUTHOR] << 16 | marks[ASPECT_YEAR];
    return hash_mix(keys->keys[KEY_TITLE], beside) | 1;
}

const Sketch *duplicates_sketch(const Record *record) {
    return &record->keys->sketch;
}

void earlier_records_add(EarlierRecords *records, const Context *context) {
    if (!context->record->keys || records->count == UINT32_MAX) {
        return;
    }
    const Entry *reported = NULL;
    Search search = {.record = context->record};
    bool is_known_work = false;
    for (KeyName name = 0; name < KEY_COUNT; name++) {
        const Entry *earlier = find_or_index(records, &search, name);
        Finding *finding = earlier && earlier != reported && !is_known_work
                               ? REPORTERS[name](context, earlier)
                               : NULL;
        if (finding) {
            relate_place(context, finding, place_of(records, earlier),
                         "the earlier record is here");
            reported = earlier;
            is_known_work = name == KEY_DOI;
        }
    }
    // A registry rightly has a record of each.
    if (search.version && !reported && !format_has(context->record->format, HABIT_REGISTRY)) {
        relate_place(context, report_version(context, search.version),
                     place_of(records, search.version), "the earlier record is here");
    }
    if (search.indexed[KEY_ID] || search.indexed[KEY_DOI] || search.indexed[KEY_TITLE]) {
        add_entry(records, context, &search);
    }
}
