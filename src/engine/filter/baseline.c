#include "engine/filter/baseline.h"

#include "base/list.h"
#include "base/path.h"
#include "base/table.h"
#include "base/utf8.h"
#include "engine/filter/baseline_file.h"
#include "engine/replace.h"
#include "model/fingerprint.h"
#include "os/file.h"

// The path of the entries whose file is gone. They may cover findings in any file, so that a file
// can be renamed or split.
#define ANYWHERE ""

typedef struct {
    const char *path; // from `texts`, so that equal paths have one address
    char fingerprint[FINGERPRINT_LENGTH];
} Key;

// All texts are as the file spells them: valid UTF-8, with hidden characters spelt out.
typedef struct {
    Key key;
    const char *rule;
    const char *record; // this and the field are kept only for writing
    const char *field;
    size_t unused; // how many more findings it accepts
} Entry;

struct Baseline {
    const char *path;
    const char *folder;
    const char *anywhere;
    LIST(Entry *) entries;
    Table by_key; // the entries
    Table texts;  // one copy of each path, rule and field
    Table names;  // how the baseline names each path that it was given
    Table noted;  // the names of the files that were read to their end
    Buffer scratch;
    Arena arena;
};

static Slice visible(Baseline *baseline, Slice text) {
    baseline->scratch.size = 0;
    utf8_append_visible(&baseline->scratch, text);
    return buffer_slice(&baseline->scratch);
}

static char *keep_once(Baseline *baseline, Slice text) {
    text = visible(baseline, text);
    char *kept = table_get(&baseline->texts, text);
    if (!kept) {
        kept = arena_format(&baseline->arena, "%.*s", SLICE_PRINTF(text));
        table_slot(&baseline->texts, slice_of(kept))->value = kept;
    }
    return kept;
}

Baseline *baseline_new(const char *path) {
    Baseline *baseline = allocate_zeroed(1, sizeof *baseline);
    Arena *arena = &baseline->arena;
    baseline->path = arena_copy(arena, slice_of(path)).data;
    baseline->folder = path_folder(arena, path_absolute(arena, path));
    baseline->anywhere = keep_once(baseline, SLICE(ANYWHERE));
    return baseline;
}

void baseline_free(Baseline *baseline) {
    if (!baseline) {
        return;
    }
    LIST_FREE(&baseline->entries);
    table_free(&baseline->by_key);
    table_free(&baseline->texts);
    table_free(&baseline->names);
    table_free(&baseline->noted);
    buffer_free(&baseline->scratch);
    arena_free(&baseline->arena);
    free(baseline);
}

static const char *name_of(Baseline *baseline, const char *path) {
    char *name = table_get(&baseline->names, slice_of(path));
    if (!name) {
        Arena *arena = &baseline->arena;
        const char *relative = path_relative(arena, path_absolute(arena, path), baseline->folder);
        name = keep_once(baseline, slice_of(relative));
        table_slot(&baseline->names, arena_copy(arena, slice_of(path)))->value = name;
    }
    return name;
}

static Slice bytes_of(const Key *key) {
    return (Slice){(const char *)key, sizeof *key};
}

static Key key_of(const char *name, const char *fingerprint) {
    Key key = {.path = name};
    memcpy(key.fingerprint, fingerprint, sizeof key.fingerprint);
    return key;
}

// Makes the entry if there is none with this key.
static Entry *entry_of(Baseline *baseline, Key key, const char *rule) {
    Entry *entry = table_get(&baseline->by_key, bytes_of(&key));
    if (!entry) {
        entry = ARENA_NEW(&baseline->arena, Entry, 1);
        *entry = (Entry){.key = key, .rule = keep_once(baseline, slice_of(rule))};
        table_slot(&baseline->by_key, bytes_of(&entry->key))->value = entry;
        LIST_PUSH(&baseline->entries, entry);
    }
    return entry;
}

void baseline_add(Baseline *baseline, const Finding *finding) {
    Fingerprint fingerprint = fingerprint_of(finding);
    Key key = key_of(name_of(baseline, finding->place.path), fingerprint.digits);
    Entry *entry = entry_of(baseline, key, finding->rule->name);
    if (entry->unused++ == 0) {
        entry->record = arena_copy(&baseline->arena, visible(baseline, finding->record)).data;
        entry->field = keep_once(baseline, finding->field);
    }
}

static bool use_entry(Baseline *baseline, const char *name, const Fingerprint *fingerprint) {
    Key key = key_of(name, fingerprint->digits);
    Entry *entry = table_get(&baseline->by_key, bytes_of(&key));
    if (!entry || entry->unused == 0) {
        return false;
    }
    entry->unused--;
    return true;
}

bool baseline_covers(Baseline *baseline, const Finding *finding) {
    Fingerprint fingerprint = fingerprint_of(finding);
    return use_entry(baseline, name_of(baseline, finding->place.path), &fingerprint) ||
           use_entry(baseline, baseline->anywhere, &fingerprint);
}

void baseline_note_file(Baseline *baseline, const char *path) {
    table_slot(&baseline->noted, slice_of(name_of(baseline, path)))->value = baseline;
}

size_t baseline_unneeded(const Baseline *baseline, bool (*ran)(void *user, const char *rule),
                         void *user) {
    size_t unneeded = 0;
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const Entry *entry = baseline->entries.items[i];
        bool is_settled = entry->key.path == baseline->anywhere ||
                          table_get(&baseline->noted, slice_of(entry->key.path));
        if (entry->unused > 0 && is_settled && ran(user, entry->rule)) {
            unneeded += entry->unused;
        }
    }
    return unneeded;
}

static bool is_gone(Baseline *baseline, const char *name) {
    baseline->scratch.size = 0;
    buffer_format(&baseline->scratch, "%s/%s", baseline->folder, name);
    return !os_path_exists(buffer_string(&baseline->scratch));
}

// The entries of a file stand together, so only the last answer is remembered.
typedef struct {
    Baseline *baseline;
    const char *path;
    const char *name; // the same, or `anywhere`
} Loading;

static void load_entry(void *user, const BaselineLine *line) {
    Loading *loading = user;
    Baseline *baseline = loading->baseline;
    const char *path = keep_once(baseline, slice_of(line->path));
    if (path != loading->path) {
        loading->path = path;
        loading->name = is_gone(baseline, line->path) ? baseline->anywhere : path;
    }
    entry_of(baseline, key_of(loading->name, line->fingerprint), line->rule)->unused += line->count;
}

Baseline *baseline_load(const char *path, char **error) {
    Baseline *baseline = baseline_new(path);
    Buffer text = {0};
    char *reason = read_whole_file(path, &text);
    if (!reason) {
        reason = baseline_parse(buffer_slice(&text), load_entry, &(Loading){.baseline = baseline});
    }
    if (reason) {
        *error = format_string("%s: %.*s", path, SLICE_PRINTF(visible(baseline, slice_of(reason))));
        baseline_free(baseline);
        baseline = NULL;
    }
    free(reason);
    buffer_free(&text);
    return baseline;
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left;
    const Entry *b = *(Entry *const *)right;
    int order = strcmp(a->key.path, b->key.path);
    order = order ? order : strcmp(a->record, b->record);
    order = order ? order : strcmp(a->rule, b->rule);
    order = order ? order : strcmp(a->field, b->field);
    return order ? order : memcmp(a->key.fingerprint, b->key.fingerprint, FINGERPRINT_LENGTH);
}

static void spell_entries(const Baseline *baseline, Buffer *out) {
    baseline_spell_start(out);
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const Entry *entry = baseline->entries.items[i];
        BaselineLine line = {entry->key.path, entry->record,          entry->rule,
                             entry->field,    entry->key.fingerprint, entry->unused};
        baseline_spell_line(out, &line, i + 1 == baseline->entries.count);
    }
    baseline_spell_end(out);
}

bool baseline_write(const Baseline *baseline, char **error) {
    if (strcmp(baseline->path, "-") == 0) {
        *error = copy_string("a baseline must be a file, since its paths are relative to it");
        return false;
    }
    size_t count = baseline->entries.count;
    if (count > 1) {
        qsort(baseline->entries.items, count, sizeof(Entry *), compare_entries);
    }
    Buffer text = {0};
    spell_entries(baseline, &text);
    char *reason = NULL;
    bool written = replace_file(baseline->path, buffer_slice(&text), NULL, &reason);
    if (!written) {
        *error = format_string("%s: %s", baseline->path, reason);
    }
    free(reason);
    buffer_free(&text);
    return written;
}
