#include "lsp/citation.h"

#include "base/utf8.h"
#include "lsp/diagnostic.h"

enum { MOST_LINES = 24, LONGEST_LINE = 200 };

typedef struct {
    Scope scope;
    const Citation *citation;
    const Consumer *consumer;
    CitedEntry entry;
} Search;

static void seek_in(Search *search, const Manuscript *manuscript, size_t offset) {
    const ManuscriptPart *part = manuscript_part(manuscript, search->scope.path);
    for (size_t i = 0; part && i < manuscript->citations.count && !search->citation; i++) {
        const Citation *citation = manuscript->citations.items[i];
        // The cursor may be on the sign before the key, or just after it.
        if (citation->part == part && citation->span.start <= offset + 1 &&
            offset <= citation->span.end) {
            search->citation = citation;
            search->consumer = manuscript->consumer;
        }
    }
}

static void seek_citation(Search *search, size_t offset) {
    const Plan *plan = &search->scope.checker.plan;
    for (size_t i = 0; i < plan->collections.count; i++) {
        const Target *target = &plan->collections.items[i].items[0];
        const Cited *cited = target->profile->cited;
        if (target->manuscript) {
            seek_in(search, target->manuscript, offset);
        }
        for (size_t j = 0; cited && j < cited->manuscripts.count; j++) {
            seek_in(search, cited->manuscripts.items[j], offset);
        }
    }
}

static void append_shortened(Buffer *out, Slice text) {
    for (size_t lines = 0; text.size > 0 && lines < MOST_LINES; lines++) {
        Slice line = slice_take_line(&text);
        buffer_add_string(out, slice_take_while(&line, is_space).size > 0 ? "  " : "");
        Slice head = utf8_head(line, LONGEST_LINE);
        utf8_append_visible(out, head);
        buffer_add_string(out, head.size < line.size ? "…\n" : "\n");
    }
    buffer_add_string(out, text.size > 0 ? "…\n" : "");
}

// The collection's table also knows aliases, and keys in another case.
static bool is_cited(const Search *search, const Batch *batch, const Record *record) {
    Slice key = search->citation->key;
    if (slice_equals_folded(record->id, key)) {
        return slice_equals(record->id, key) || !search->consumer->minds_case;
    }
    return batch->neighbours && !search->consumer->lacks_aliases &&
           table_get(batch->neighbours, key) == record;
}

static bool take_batch(void *user, Batch *batch, const Target *target) {
    (void)target;
    Search *search = user;
    for (size_t i = 0; i < batch->records.count; i++) {
        const Record *record = batch->records.items[i];
        if (is_cited(search, batch, record)) {
            append_shortened(&search->entry.source, batch_source(batch, record->span));
            DiagnosticWriter writer = {.scope = &search->scope};
            diagnostic_write_location(&writer, record->head, &search->entry.location);
            diagnostic_writer_free(&writer);
            return false;
        }
    }
    return true;
}

static void ignore_file(void *user, const Outcome *outcome) {
    (void)user;
    (void)outcome;
}

CitedEntry cited_entry_at(Workspace *workspace, OpenFile *file, size_t offset) {
    Search search = {0};
    if (!is_named_as_manuscript(file->path)) {
        return search.entry;
    }
    scope_open(&search.scope, workspace, file,
               (Listener){.user = &search,
                          .on_batch = take_batch,
                          .on_file = ignore_file,
                          .on_problem = scope_ignore_problem});
    seek_citation(&search, offset);
    if (search.citation) {
        search.entry.citation = search.citation->span;
        checker_read(&search.scope.checker);
    }
    scope_close(&search.scope);
    return search.entry;
}

void cited_entry_free(CitedEntry *entry) {
    buffer_free(&entry->source);
    buffer_free(&entry->location);
}
