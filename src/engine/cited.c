#include "engine/cited.h"

#include "base/path.h"
#include "base/utf8.h"
#include "check/cite/keys.h"
#include "input/input.h"
#include "model/limits.h"
#include "os/file.h"
#include "value/markup.h"

typedef struct {
    const char *path;
    const char *root; // the folder of the document that it is a part of
    Batch text;
} Document;

struct Cited {
    LIST(Document *) documents;
    CitedKeys keys;
    Table by_path;
    Arena arena;
};

static bool is_file(const char *path) {
    return os_path_kind(path) == OS_REGULAR_FILE;
}

static void add_document(Cited *cited, const char *path, const char *root) {
    TableSlot *slot = table_slot(&cited->by_path, slice_of(path_resolved(&cited->arena, path)));
    if (!slot->value) {
        Document *document = ARENA_NEW(&cited->arena, Document, 1);
        document->path = arena_copy(&cited->arena, slice_of(path)).data;
        document->root = root;
        slot->value = document;
        LIST_PUSH(&cited->documents, document);
    }
}

// TeX looks in the folder of the main file, and the import package in that of the including one.
// A file that is in neither belongs to the TeX system or has yet to be generated.
static void follow_include(Cited *cited, const Document *from, const Mention *include) {
    Arena *arena = &cited->arena;
    const char *name = arena_copy(arena, include->text).data;
    if (include->folder.size > 0) {
        name = path_join(arena, arena_copy(arena, include->folder).data, name);
    }
    cited->keys.cites_all |= strpbrk(name, "\\#") != NULL;
    const char *folders[] = {from->root, path_folder(arena, from->path)};
    for (size_t i = 0; i < COUNT(folders); i++) {
        const char *path = path_join(arena, folders[i], name);
        const char *with_ending = arena_format(arena, "%s.tex", path);
        if (is_file(with_ending) || is_file(path)) {
            add_document(cited, is_file(with_ending) ? with_ending : path, from->root);
            return;
        }
    }
}

// A .bcf file is XML, and astronomers' keys have an ampersand: 2019A&amp;A...623A..72K.
static Slice without_entities(Arena *arena, Slice text) {
    if (slice_find_byte(text, '&') == NOT_FOUND) {
        return text;
    }
    Buffer plain = {0};
    while (text.size > 0) {
        char first = text.data[0];
        text = slice_from(text, 1);
        int32_t character = first == '&' ? entity_take(&text) : 0;
        if (character) {
            utf8_append(&plain, character);
        } else {
            buffer_add_byte(&plain, first);
        }
    }
    Slice key = arena_copy(arena, buffer_slice(&plain));
    buffer_free(&plain);
    return key;
}

// Returns why the file cannot be read, which the caller frees, or NULL.
static char *read_text(Document *document) {
    Input *input = input_open(document->path, NULL);
    input_fill(input, MOST_RECORD_BYTES);
    const char *failure = input->ended ? input->failure : "it is larger than the limit of 256 MiB";
    char *error = failure ? format_string("%s: %s", document->path, failure) : NULL;
    input_hand_over(input, input->window.size, &document->text);
    input_close(input);
    return error;
}

static void read_mentions(Cited *cited, size_t index) {
    const Document *document = cited->documents.items[index];
    Slice text = document->text.text;
    Mentions mentions = {0};
    bool is_xml = slice_starts(text, "<?xml") || slice_starts(text, "<bcf:");
    if (is_xml) {
        mentions_in_bcf(text, &mentions);
    } else {
        mentions_in_tex(text, &mentions);
    }
    for (size_t i = 0; i < mentions.count; i++) {
        if (mentions.items[i].kind == MENTION_INCLUDE) {
            follow_include(cited, document, &mentions.items[i]);
        } else {
            Slice key = mentions.items[i].text;
            cited_keys_add(&cited->keys, index, &mentions.items[i],
                           is_xml ? without_entities(&cited->arena, key) : key);
        }
    }
    LIST_FREE(&mentions);
}

Cited *cited_load(const Strings *paths, char **error) {
    Cited *cited = allocate_zeroed(1, sizeof *cited);
    for (size_t i = 0; i < paths->count; i++) {
        add_document(cited, paths->items[i], path_folder(&cited->arena, paths->items[i]));
    }
    for (size_t i = 0; i < cited->documents.count; i++) {
        *error = read_text(cited->documents.items[i]);
        if (*error) {
            cited_free(cited);
            return NULL;
        }
        read_mentions(cited, i);
    }
    return cited;
}

void cited_compare(Cited *cited, Batch *batch) {
    cited_keys_compare(&cited->keys, batch);
}

bool cited_report_missing(Cited *cited, size_t index, Batch *batch) {
    if (index >= cited->documents.count) {
        return false;
    }
    const Document *document = cited->documents.items[index];
    batch->path = document->path;
    batch->text = document->text.text;
    batch->start = document->text.start;
    batch->origin = document->text.origin;
    cited_keys_report_missing(&cited->keys, index, batch);
    return true;
}

const char *cited_path(const Cited *cited, size_t index) {
    return index < cited->documents.count ? cited->documents.items[index]->path : NULL;
}

void cited_free(Cited *cited) {
    if (!cited) {
        return;
    }
    for (size_t i = 0; i < cited->documents.count; i++) {
        batch_free(&cited->documents.items[i]->text);
    }
    LIST_FREE(&cited->documents);
    cited_keys_free(&cited->keys);
    table_free(&cited->by_path);
    arena_free(&cited->arena);
    free(cited);
}
