#include "engine/filter/baseline.h"

#include "base/list.h"
#include "base/path.h"
#include "base/table.h"
#include "base/utf8.h"
#include "engine/replace.h"
#include "input/encoding.h"
#include "model/fingerprint.h"
#include "os/file.h"

#include <jansson.h>

enum { BASELINE_VERSION = 1 };

// The path of the entries whose file is gone. They may cover findings in any file, so that a file
// can be renamed or split.
#define ANYWHERE ""

// All texts are as the file spells them: valid UTF-8, with hidden characters spelt out.
typedef struct {
    const char *path;
    const char *record;
    const char *rule;
    const char *field;
    const char *fingerprint;
    size_t count;
    size_t covered;
} Entry;

struct Baseline {
    const char *path;
    const char *folder;
    LIST(Entry *) entries;
    Table by_key; // the entries, by fingerprint and path
    Table names;  // how the baseline names each path that it was given
    Table noted;  // the names of the files that were read to their end
    Buffer scratch;
    Arena arena;
};

Baseline *baseline_new(const char *path) {
    Baseline *baseline = allocate_zeroed(1, sizeof *baseline);
    Arena *arena = &baseline->arena;
    baseline->path = arena_copy(arena, slice_of(path)).data;
    baseline->folder = path_folder(arena, path_absolute(arena, path));
    return baseline;
}

void baseline_free(Baseline *baseline) {
    if (!baseline) {
        return;
    }
    LIST_FREE(&baseline->entries);
    table_free(&baseline->by_key);
    table_free(&baseline->names);
    table_free(&baseline->noted);
    buffer_free(&baseline->scratch);
    arena_free(&baseline->arena);
    free(baseline);
}

static char *keep_visible(Baseline *baseline, Slice text) {
    baseline->scratch.size = 0;
    utf8_append_visible(&baseline->scratch, text);
    return arena_format(&baseline->arena, "%s", buffer_string(&baseline->scratch));
}

static const char *name_of(Baseline *baseline, const char *path) {
    char *name = table_get(&baseline->names, slice_of(path));
    if (!name) {
        Arena *arena = &baseline->arena;
        const char *relative = path_relative(arena, path_absolute(arena, path), baseline->folder);
        name = keep_visible(baseline, slice_of(relative));
        table_slot(&baseline->names, arena_copy(arena, slice_of(path)))->value = name;
    }
    return name;
}

// Valid until `scratch` is next used.
static Slice key_of(Baseline *baseline, const char *name, const char *fingerprint) {
    baseline->scratch.size = 0;
    buffer_add_string(&baseline->scratch, fingerprint);
    buffer_add_string(&baseline->scratch, name);
    return buffer_slice(&baseline->scratch);
}

// Adds to the count of an equal entry, or else keeps a copy of this one.
static void add_entry(Baseline *baseline, Entry entry, Slice record, Slice field) {
    Slice key = key_of(baseline, entry.path, entry.fingerprint);
    Entry *kept = table_get(&baseline->by_key, key);
    if (kept) {
        kept->count += entry.count;
        return;
    }
    kept = ARENA_NEW(&baseline->arena, Entry, 1);
    table_slot(&baseline->by_key, arena_copy(&baseline->arena, key))->value = kept;
    LIST_PUSH(&baseline->entries, kept);
    *kept = entry;
    kept->path = keep_visible(baseline, slice_of(entry.path));
    kept->rule = keep_visible(baseline, slice_of(entry.rule));
    kept->fingerprint = keep_visible(baseline, slice_of(entry.fingerprint));
    kept->record = keep_visible(baseline, record);
    kept->field = keep_visible(baseline, field);
}

void baseline_add(Baseline *baseline, const Finding *finding) {
    Fingerprint fingerprint = fingerprint_of(finding);
    Entry entry = {.path = name_of(baseline, finding->place.path),
                   .rule = finding->rule->name,
                   .fingerprint = fingerprint.digits,
                   .count = 1};
    add_entry(baseline, entry, finding->record, finding->field);
}

static bool use_entry(Baseline *baseline, const char *name, const Fingerprint *fingerprint) {
    Entry *entry = table_get(&baseline->by_key, key_of(baseline, name, fingerprint->digits));
    if (!entry || entry->covered == entry->count) {
        return false;
    }
    entry->covered++;
    return true;
}

bool baseline_covers(Baseline *baseline, const Finding *finding) {
    Fingerprint fingerprint = fingerprint_of(finding);
    return use_entry(baseline, name_of(baseline, finding->place.path), &fingerprint) ||
           use_entry(baseline, ANYWHERE, &fingerprint);
}

void baseline_note_file(Baseline *baseline, const char *path) {
    table_slot(&baseline->noted, slice_of(name_of(baseline, path)))->value = baseline;
}

size_t baseline_unneeded(const Baseline *baseline, bool (*ran)(void *user, const char *rule),
                         void *user) {
    size_t unneeded = 0;
    for (size_t i = 0; i < baseline->entries.count; i++) {
        const Entry *entry = baseline->entries.items[i];
        bool is_settled = strcmp(entry->path, ANYWHERE) == 0 ||
                          table_get(&baseline->noted, slice_of(entry->path));
        if (entry->covered < entry->count && is_settled && ran(user, entry->rule)) {
            unneeded += entry->count - entry->covered;
        }
    }
    return unneeded;
}

static bool is_gone(Baseline *baseline, const char *name) {
    baseline->scratch.size = 0;
    buffer_format(&baseline->scratch, "%s/%s", baseline->folder, name);
    return !os_path_exists(buffer_string(&baseline->scratch));
}

// Each reader returns NULL, or else the reason for refusing the file, in the baseline's arena.

static const char *read_entry(Baseline *baseline, json_t *object) {
    Entry entry = {.record = "", .field = ""};
    json_int_t count = 0;
    json_error_t fault;
    if (json_unpack_ex(object, &fault, JSON_STRICT, "{s:s, s?s, s:s, s?s, s:s, s:I}", "path",
                       &entry.path, "record", &entry.record, "rule", &entry.rule, "field",
                       &entry.field, "fingerprint", &entry.fingerprint, "count", &count) != 0) {
        return keep_visible(baseline, slice_of(fault.text));
    }
    if (!fingerprint_is_valid(entry.fingerprint)) {
        return "the fingerprint must be 16 lower-case hexadecimal digits";
    }
    if (count < 1) {
        return "the count must be 1 or more";
    }
    entry.count = (size_t)count;
    entry.path = is_gone(baseline, entry.path) ? ANYWHERE : entry.path;
    add_entry(baseline, entry, slice_of(entry.record), slice_of(entry.field));
    return NULL;
}

static const char *read_document(Baseline *baseline, json_t *document) {
    json_int_t version = json_integer_value(json_object_get(document, "version"));
    if (version > BASELINE_VERSION) {
        return arena_format(&baseline->arena,
                            "this baseline has version %" JSON_INTEGER_FORMAT
                            ", but this citevet reads version %d; upgrade citevet",
                            version, BASELINE_VERSION);
    }
    json_t *findings = json_object_get(document, "findings");
    if (version < 1 || !json_is_array(findings)) {
        return "not a baseline: it needs a \"version\" and a list of \"findings\"; make one with "
               "--write-baseline";
    }
    for (size_t i = 0; i < json_array_size(findings); i++) {
        const char *reason = read_entry(baseline, json_array_get(findings, i));
        if (reason) {
            return arena_format(&baseline->arena, "entry %zu: %s", i + 1, reason);
        }
    }
    return NULL;
}

static const char *read_text(Baseline *baseline, Slice text) {
    slice_skip(&text, UTF8_BYTE_ORDER_MARK);
    json_error_t fault;
    json_t *document = json_loadb(text.data, text.size, JSON_REJECT_DUPLICATES, &fault);
    const char *reason =
        document ? read_document(baseline, document)
                 : arena_format(&baseline->arena, "not a baseline: line %d: %s", fault.line,
                                keep_visible(baseline, slice_of(fault.text)));
    json_decref(document);
    return reason;
}

Baseline *baseline_load(const char *path, char **error) {
    Baseline *baseline = baseline_new(path);
    Buffer text = {0};
    char *failure = read_whole_file(path, &text);
    const char *reason = failure ? failure : read_text(baseline, buffer_slice(&text));
    if (reason) {
        *error = format_string("%s: %s", path, reason);
        baseline_free(baseline);
        baseline = NULL;
    }
    free(failure);
    buffer_free(&text);
    return baseline;
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = *(Entry *const *)left;
    const Entry *b = *(Entry *const *)right;
    int order = strcmp(a->path, b->path);
    order = order ? order : strcmp(a->record, b->record);
    order = order ? order : strcmp(a->rule, b->rule);
    order = order ? order : strcmp(a->field, b->field);
    return order ? order : strcmp(a->fingerprint, b->fingerprint);
}

static void append_entry(Buffer *out, const Entry *entry) {
    json_t *object = json_pack("{s:s, s:s*, s:s, s:s*, s:s, s:I}", "path", entry->path, "record",
                               *entry->record ? entry->record : NULL, "rule", entry->rule, "field",
                               *entry->field ? entry->field : NULL, "fingerprint",
                               entry->fingerprint, "count", (json_int_t)entry->count);
    char *line = json_dumps(object, 0);
    if (!line) {
        out_of_memory();
    }
    buffer_add_string(out, line);
    free(line);
    json_decref(object);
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
    buffer_format(&text, "{\n  \"version\": %d,\n  \"findings\": [\n", BASELINE_VERSION);
    for (size_t i = 0; i < count; i++) {
        buffer_add_string(&text, "    ");
        append_entry(&text, baseline->entries.items[i]);
        buffer_add_string(&text, i + 1 < count ? ",\n" : "\n");
    }
    buffer_add_string(&text, "  ]\n}\n");
    char *reason = NULL;
    bool written = replace_file(baseline->path, buffer_slice(&text), NULL, &reason);
    if (!written) {
        *error = format_string("%s: %s", baseline->path, reason);
    }
    free(reason);
    buffer_free(&text);
    return written;
}
