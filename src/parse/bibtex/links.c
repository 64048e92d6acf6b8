#include "parse/bibtex/links.h"

#include "base/nearest.h"

// The search for the key that was meant reads all keys, so it is made for the first few only.
enum { MOST_SEARCHES = 50 };

// One record's inheritance from another.
typedef struct {
    Record *parent;
    Link *link;
} Edge;

// A record that inherits.
typedef struct {
    Record *record;
    size_t next_edge;
    size_t end_edge;
    enum { UNVISITED, ON_PATH, FINISHED } state;
} Child;

typedef struct {
    const Keys *keys;
    Batch *const *files;
    size_t file_count;
    size_t searches;
    LIST(Edge) edges;
    LIST(Child) children;
} Linker;

static Slice nearest_key(Linker *linker, const Record *from, Slice key) {
    Nearest nearest = {.typed = key, .distance = 1};
    for (size_t i = 0; i < linker->file_count && key.size >= 4; i++) {
        const Batch *file = linker->files[i];
        for (size_t j = 0; j < file->records.count; j++) {
            if (file->records.items[j] != from) {
                nearest_offer(&nearest, file->records.items[j]->id);
            }
        }
    }
    return nearest.best;
}

static Slice key_meant(Linker *linker, const Record *from, Slice key) {
    const Record *other_case = table_get(&linker->keys->folded, key);
    if (other_case && slice_equals_folded(other_case->id, key)) {
        return other_case->id;
    }
    return linker->searches++ < MOST_SEARCHES ? nearest_key(linker, from, key) : (Slice){0};
}

static void follow_field(Linker *linker, Batch *file, Record *record, const Field *field) {
    const Table *table = keys_table(linker->keys, record->format);
    for (Slice list = field->value; list.size > 0;) {
        Slice key = link_take_key(field, &list);
        if (key.size == 0) {
            continue;
        }
        Record *target = table_get(table, key);
        Link *link = add_link(
            file, record, (Link){.kind = LINK_NAMED, .field = field, .key = key, .target = target});
        if (!target) {
            link->nearest = key_meant(linker, record, key);
        } else if (field_has(field, TRAIT_INHERITS)) {
            // A parent may be there only to lend some fields, as a whole issue of a journal is.
            target->stub = true;
            LIST_PUSH(&linker->edges, (Edge){target, link});
        }
    }
}

static void follow_record(Linker *linker, Batch *file, Record *record) {
    size_t first = linker->edges.count;
    EACH_FIELD (field, record) {
        if (field_role(field) == ROLE_LINK && !(field->flags & FIELD_UNSURE)) {
            follow_field(linker, file, record, field);
        }
    }
    if (linker->edges.count > first) {
        LIST_PUSH(&linker->children, (Child){record, first, linker->edges.count, UNVISITED});
    }
}

// A record's address, as the key of a table.
static Slice identity(Record *const *record) {
    return (Slice){(const char *)record, sizeof(void *)};
}

// A search in depth, with its path on the heap because a chain may be as long as the file. The edge
// that would close a circle is left out. Of the others, a crossref is preferred to a list of xdata.
static void choose_parents(Linker *linker) {
    Table children = {0};
    for (size_t i = 0; i < linker->children.count; i++) {
        Child *child = &linker->children.items[i];
        table_slot(&children, identity(&child->record))->value = child;
    }
    LIST(Child *) path = {0};
    for (size_t i = 0; i < linker->children.count; i++) {
        LIST_PUSH(&path, &linker->children.items[i]);
        while (path.count > 0) {
            Child *child = LIST_LAST(&path);
            if (child->next_edge == child->end_edge) {
                child->state = FINISHED;
                path.count--;
                continue;
            }
            child->state = ON_PATH;
            const Edge *edge = &linker->edges.items[child->next_edge++];
            Child *above = table_get(&children, identity(&edge->parent));
            if (above && above->state == ON_PATH) {
                edge->link->closes_cycle = true;
                continue;
            }
            if (!child->record->parent || !field_has(edge->link->field, TRAIT_LIST)) {
                child->record->parent = edge->parent;
            }
            if (above) {
                LIST_PUSH(&path, above);
            }
        }
    }
    LIST_FREE(&path);
    table_free(&children);
}

void links_resolve(const Keys *keys, Batch *const *files, size_t count) {
    Linker linker = {.keys = keys, .files = files, .file_count = count};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < files[i]->records.count; j++) {
            if (record_has_role(files[i]->records.items[j], ROLE_LINK)) {
                follow_record(&linker, files[i], files[i]->records.items[j]);
            }
        }
    }
    choose_parents(&linker);
    LIST_FREE(&linker.edges);
    LIST_FREE(&linker.children);
}
