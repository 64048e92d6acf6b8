#include "engine/cited.h"

#include "base/nearest.h"
#include "base/path.h"
#include "base/utf8.h"
#include "input/input.h"
#include "manuscript/mentions.h"
#include "model/limits.h"
#include "value/markup.h"

#include <sys/stat.h>

// Each is compared with every uncited entry, so only the first few get a suggestion.
enum { MOST_SUGGESTIONS = 20 };

typedef struct {
    Mention mention;
    Slice key; // what the mention's text stands for
    size_t document;
    bool supplied;
    Slice other_case; // the key of an entry that differs only in case
    Slice nearest;    // the key of an uncited entry that is a slip away
} Citation;

typedef struct {
    const char *path;
    const char *root; // the folder of the document that it is a part of
    Batch text;
} Document;

struct Cited {
    LIST(Document *) documents;
    LIST(Citation *) citations; // one for each key
    Table by_key;
    Table by_folded_key;
    Table by_path;
    bool cites_all; // through \nocite{*}, or perhaps in a file that cannot be followed
    Arena arena;
};

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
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
    cited->cites_all |= strpbrk(name, "\\#") != NULL;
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

static void add_citation(Cited *cited, size_t document, const Mention *mention, Slice key) {
    if (slice_is(mention->text, "*")) {
        cited->cites_all = true;
        return;
    }
    TableSlot *slot = table_slot(&cited->by_key, key);
    if (!slot->value) {
        Citation *added = ARENA_NEW(&cited->arena, Citation, 1);
        *added = (Citation){.mention = *mention, .key = key, .document = document};
        slot->value = added;
        table_slot(&cited->by_folded_key, key)->value = added;
        LIST_PUSH(&cited->citations, added);
    }
    Citation *citation = slot->value;
    citation->supplied |= mention->kind == MENTION_BIBITEM;
    if (citation->mention.kind == MENTION_GUESS) {
        citation->mention = *mention;
        citation->document = document;
    }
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
            add_citation(cited, index, &mentions.items[i],
                         is_xml ? without_entities(&cited->arena, key) : key);
        }
    }
    LIST_FREE(&mentions);
}

Cited *cited_load(const Strings *paths, char **error) {
    Cited *cited = allocate_zeroed(1, sizeof *cited);
    cited->by_folded_key.folded = true;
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

// The records of a collection that are cited, or that a cited one needs.
typedef struct {
    const Table *neighbours;
    Table keys;
    LIST(const Record *) to_follow;
    LIST(Citation *) unsupplied;
} Needed;

static bool need(Needed *needed, Slice key) {
    const Record *record = table_get(needed->neighbours, key);
    if (record && !table_get(&needed->keys, record->id)) {
        table_slot(&needed->keys, record->id)->value = needed;
        LIST_PUSH(&needed->to_follow, record);
    }
    return record != NULL;
}

// Its parents, the members of its set, and whatever its notes cite.
static void need_linked(Needed *needed, const Record *record) {
    Mentions mentions = {0};
    EACH_FIELD (field, record) {
        for (Slice keys = field->value; field_role(field) == ROLE_LINK && keys.size > 0;) {
            need(needed, slice_trim(slice_split(&keys, ',')));
        }
        if (field_has(field, TRAIT_TYPESET)) {
            mentions_in_tex(field->value, &mentions);
        }
    }
    for (size_t i = 0; i < mentions.count; i++) {
        need(needed, mentions.items[i].text);
    }
    LIST_FREE(&mentions);
}

static void find_needed(Cited *cited, Needed *needed) {
    needed->keys.folded = needed->neighbours->folded;
    for (size_t i = 0; i < cited->citations.count; i++) {
        Citation *citation = cited->citations.items[i];
        citation->supplied |= need(needed, citation->key);
        if (!citation->supplied && citation->mention.kind == MENTION_CITATION &&
            needed->unsupplied.count < MOST_SUGGESTIONS) {
            LIST_PUSH(&needed->unsupplied, citation);
        }
    }
    while (needed->to_follow.count > 0) {
        need_linked(needed, needed->to_follow.items[--needed->to_follow.count]);
    }
}

static void offer_key(Cited *cited, const Needed *needed, Slice key) {
    for (size_t i = 0; i < needed->unsupplied.count && key.size >= 4; i++) {
        Citation *citation = needed->unsupplied.items[i];
        if (citation->nearest.size == 0 && edit_distance(citation->key, key, 1) <= 1) {
            citation->nearest = arena_copy(&cited->arena, key);
        }
    }
}

static void compare_record(Cited *cited, const Needed *needed, const Context *context) {
    const Record *record = context->record;
    Citation *citation = table_get(&cited->by_key, record->id);
    if (citation) {
        citation->supplied = true;
    }
    if (citation || table_get(&needed->keys, record->id)) {
        return;
    }
    // A citation in the wrong case is one fault, which is reported where it is made.
    citation = table_get(&cited->by_folded_key, record->id);
    if (citation && !citation->supplied) {
        citation->other_case = arena_copy(&cited->arena, record->id);
        return;
    }
    offer_key(cited, needed, record->id);
    if (!cited->cites_all) {
        report_span(context, RULE_CITE_UNUSED, NULL, record->head.span,
                    "no document cites this entry");
    }
}

// Documents cite by keys that people chose, and not by a registry's or a library's numbers.
static bool can_be_cited(const Batch *batch, const Record *record) {
    return record->role == ROLE_RECORD && record->id.size > 0 &&
           (batch->neighbours || record_has_role(record, ROLE_KEY)) &&
           !format_has(record->format, HABIT_REGISTRY) &&
           !format_has(record->format, HABIT_CATALOGUE);
}

void cited_compare(Cited *cited, Batch *batch) {
    Needed needed = {.neighbours = batch->neighbours};
    if (needed.neighbours) {
        find_needed(cited, &needed);
    }
    for (size_t i = 0; i < batch->records.count; i++) {
        if (can_be_cited(batch, batch->records.items[i])) {
            compare_record(cited, &needed, &(Context){batch, batch->records.items[i]});
        }
    }
    table_free(&needed.keys);
    LIST_FREE(&needed.to_follow);
    LIST_FREE(&needed.unsupplied);
}

static void report_missing(const Context *context, const Citation *citation) {
    Slice key = citation->key;
    const char *hint = "";
    if (citation->other_case.size > 0) {
        hint = arena_format(&context->batch->arena, "; %s differs in case",
                            quoted(context, citation->other_case));
    } else if (citation->nearest.size > 0) {
        hint = arena_format(&context->batch->arena, "; did you mean %s?",
                            quoted(context, citation->nearest));
    }
    Finding *finding = report_span(
        context, RULE_CITE_MISSING, NULL, batch_span(context->batch, citation->mention.text),
        "%s is cited, but no entry has that key%s", quoted(context, key), hint);
    if (finding) {
        finding->subject = key;
    }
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
    for (size_t i = 0; i < cited->citations.count; i++) {
        const Citation *citation = cited->citations.items[i];
        if (citation->document == index && !citation->supplied &&
            citation->mention.kind == MENTION_CITATION) {
            report_missing(&(Context){batch, NULL}, citation);
        }
    }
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
    LIST_FREE(&cited->citations);
    table_free(&cited->by_key);
    table_free(&cited->by_folded_key);
    table_free(&cited->by_path);
    arena_free(&cited->arena);
    free(cited);
}
