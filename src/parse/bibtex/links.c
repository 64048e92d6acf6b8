#include "parse/bibtex/links.h"

#include "base/nearest.h"
#include "model/diagnose.h"

// The search for the key that was meant reads all keys, so it is made for the first few only.
enum { MOST_SEARCHES = 50 };

// One record's inheritance from another.
typedef struct {
    Record *parent;
    const Field *field;
    Slice key;
} Edge;

// A record that inherits.
typedef struct {
    Record *record;
    Batch *file;
    size_t next_edge;
    size_t end_edge;
    enum { UNVISITED, ON_PATH, FINISHED } state;
} Heir;

typedef struct {
    const Keys *keys;
    Batch *const *files;
    size_t file_count;
    size_t searches;
    LIST(Edge) edges;
    LIST(Heir) heirs;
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

static void report_missing(Linker *linker, const Context *context, const Field *field, Slice key) {
    if (!rule_is_on(context, RULE_LINK_MISSING)) {
        return;
    }
    const Record *other_case = table_get(&linker->keys->folded, key);
    if (other_case && slice_equals_folded(other_case->id, key)) {
        Finding *finding = report_value(
            context, RULE_LINK_MISSING, field, key,
            "%s names %s, but the key is %s, and biber tells the two apart",
            labelled(context, field), quoted(context, key), quoted(context, other_case->id));
        fix_value(context, finding, FIX_UNSAFE, "Write the key as its entry does", field, key,
                  other_case->id);
        return;
    }
    Slice meant = {0};
    if (linker->searches++ < MOST_SEARCHES) {
        meant = nearest_key(linker, context->record, key);
    }
    report_value(context, RULE_LINK_MISSING, field, key,
                 "%s names %s, but no entry has that key%s%s", labelled(context, field),
                 quoted(context, key), meant.data ? "; the nearest is " : "",
                 meant.data ? quoted(context, meant) : "");
}

static bool is_before(const Batch *file, const Record *record, const Record *other) {
    // A record's key is a slice of its own file, which tells whether the two share one.
    uintptr_t key = (uintptr_t)record->id.data;
    return key >= (uintptr_t)file->text.data && key < (uintptr_t)slice_end(file->text) &&
           record->span.start < other->span.start;
}

// bibtex reads the file once, keeps only the entries that are wanted by then, and follows one step.
static void check_reach(const Context *context, const Field *field, Slice key,
                        const Record *parent) {
    const Record *record = context->record;
    if (!rule_is_on(context, RULE_LINK_FRAGILE) || field_has(field, TRAIT_LIST) ||
        (record->format->dialect && !format_fact(record->format, "inherits-one-step")) ||
        parent == record) {
        return;
    }
    const Field *onward = record_field_named(parent, field->spec->name);
    if (onward && onward->value.size > 0) {
        report_value(context, RULE_LINK_FRAGILE, field, key,
                     "%s has a %s of its own, which bibtex does not follow", quoted(context, key),
                     labelled(context, field));
    } else if (is_before(context->batch, parent, record)) {
        report_value(context, RULE_LINK_FRAGILE, field, key,
                     "%s stands above this entry, where bibtex finds it only if it is cited too; "
                     "move it below",
                     quoted(context, key));
    }
}

static void follow_field(Linker *linker, const Context *context, const Field *field) {
    const Table *table = keys_table(linker->keys, context->record->format);
    // A comma parts the keys of a list. No key holds one, so a single key comes through whole.
    for (Slice list = field->value; list.size > 0;) {
        Slice key = slice_trim(slice_split(&list, ','));
        Record *target = table_get(table, key);
        if (!target && key.size > 0) {
            report_missing(linker, context, field, key);
        } else if (target && field_has(field, TRAIT_INHERITS)) {
            // A parent may be there only to lend some fields, as a whole issue of a journal is.
            target->stub = true;
            check_reach(context, field, key, target);
            LIST_PUSH(&linker->edges, (Edge){target, field, key});
        }
    }
}

static void follow_record(Linker *linker, Batch *file, Record *record) {
    size_t first = linker->edges.count;
    EACH_FIELD (field, record) {
        if (field_role(field) == ROLE_LINK && !(field->flags & FIELD_UNSURE)) {
            follow_field(linker, &(Context){file, record}, field);
        }
    }
    if (linker->edges.count > first) {
        LIST_PUSH(&linker->heirs, (Heir){record, file, first, linker->edges.count, UNVISITED});
    }
}

static void report_cycle(const Heir *heir, const Edge *edge) {
    Context context = {heir->file, heir->record};
    report_value(&context, RULE_LINK_CYCLE, edge->field, edge->key, "%s names %s, which %s",
                 labelled(&context, edge->field), quoted(&context, edge->key),
                 edge->parent == heir->record ? "is this entry itself"
                                              : "in turn inherits from this entry");
}

// A record's address, as the key of a table.
static Slice identity(Record *const *record) {
    return (Slice){(const char *)record, sizeof(void *)};
}

// A search in depth, with its path on the heap because a chain may be as long as the file. The edge
// that would close a circle is left out. Of the others, a crossref is preferred to a list of xdata.
static void choose_parents(Linker *linker) {
    Table heirs = {0};
    for (size_t i = 0; i < linker->heirs.count; i++) {
        Heir *heir = &linker->heirs.items[i];
        table_slot(&heirs, identity(&heir->record))->value = heir;
    }
    LIST(Heir *) path = {0};
    for (size_t i = 0; i < linker->heirs.count; i++) {
        LIST_PUSH(&path, &linker->heirs.items[i]);
        while (path.count > 0) {
            Heir *heir = LIST_LAST(&path);
            if (heir->next_edge == heir->end_edge) {
                heir->state = FINISHED;
                path.count--;
                continue;
            }
            heir->state = ON_PATH;
            const Edge *edge = &linker->edges.items[heir->next_edge++];
            Heir *above = table_get(&heirs, identity(&edge->parent));
            if (above && above->state == ON_PATH) {
                report_cycle(heir, edge);
                continue;
            }
            if (!heir->record->parent || !field_has(edge->field, TRAIT_LIST)) {
                heir->record->parent = edge->parent;
            }
            if (above) {
                LIST_PUSH(&path, above);
            }
        }
    }
    LIST_FREE(&path);
    table_free(&heirs);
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
    LIST_FREE(&linker.heirs);
}
