#include "parse/bibtex/ahead.h"

#include "base/scan.h"
#include "parse/bibtex/entry.h"
#include "parse/bibtex/macros.h"
#include "parse/bibtex/mistakes.h"

// What is read ahead in vain must not cost much time or memory.
enum { LONGEST_ENTRY = 64 << 10, FREE_FAILURES = 32 };

typedef struct {
    Record *record;
    size_t expanded;
    size_t first_macro_field;
    size_t macro_field_count;
} ReadyEntry;

// The entries that start in one part of the text.
typedef struct Stretch {
    Slice text;
    LIST(ReadyEntry) entries;
    MacroFields macro_fields;
    size_t next;
} Stretch;

static bool is_command(Slice type) {
    return slice_is_folded(type, "string") || slice_is_folded(type, "preamble") ||
           slice_is_folded(type, "comment");
}

// NULL unless there is an entry at `head` that can be kept.
static Record *read_sound_entry(Parser *parser, const char *head) {
    Batch *batch = parser->batch;
    parser->at = bib_after_spaces(head + 1);
    Slice type = bib_take_name(parser);
    const char *opener = bib_after_spaces(parser->at);
    if (is_command(type) || (*opener != '{' && *opener != '(')) {
        return NULL;
    }
    bib_take_head(parser, head, opener);
    parser->name = (Slice){0};
    Record *record = bib_open_entry(parser, type);
    bool whole = bib_read_entry(parser, record) && !bib_report_stray_fields(parser);
    builder_close_record(&parser->builder, bib_span(parser, head, parser->at).end);
    parser->fields_read += record->field_count + 4;
    bool is_sound = whole && batch->findings.count + batch->ignores.count == 0 && !batch->failure;
    batch->findings.count = batch->ignores.count = 0;
    return is_sound ? record : NULL;
}

static bool keep_entry(Stretch *stretch, Parser *parser, const char *head) {
    size_t expanded = parser->expanded;
    size_t first = stretch->macro_fields.count;
    Record *record = read_sound_entry(parser, head);
    if (record) {
        LIST_PUSH(&stretch->entries, (ReadyEntry){record, parser->expanded - expanded, first,
                                                  stretch->macro_fields.count - first});
    }
    return record != NULL;
}

static void read_stretch(void *argument, size_t number, size_t seat) {
    const Parser *whole = argument;
    Batch *batch = &whole->ahead->seats.items[seat];
    batch->failure = NULL;
    Stretch *stretch = &whole->ahead->stretches.items[number];
    Slice text = whole->batch->text;
    Parser parser = {
        .batch = batch,
        .at = stretch->text.data,
        .end = whole->end,
        .programs = whole->programs,
        .fields = whole->fields,
        .macros = whole->macros,
        .builder = {.arena = &batch->arena},
        .macro_fields = &stretch->macro_fields,
        .context = {batch, NULL},
        .most_expanded = 4 * stretch->text.size,
        .room = whole->room / (text.size / stretch->text.size + 1),
    };
    size_t failures = 0;
    for (const char *head = bib_next_head(text, parser.at);
         head < slice_end(stretch->text) && failures <= FREE_FAILURES + stretch->entries.count &&
         bib_has_room(&parser);) {
        const char *next = parser.next_head = bib_next_head(text, head + 1);
        failures += next - head > LONGEST_ENTRY || !keep_entry(stretch, &parser, head);
        head = parser.at > next ? bib_next_head(text, parser.at) : next;
    }
    builder_free(&parser.builder);
    LIST_FREE(&parser.parts);
}

static const char *next_definition(const char *at, const char *end) {
    while ((at = scan_to(at + 1, end, '@', '@', '@')) < end) {
        Slice rest = slice_between(bib_after_blanks(at + 1), end);
        if (slice_is_folded(slice_head(rest, strlen("string")), "string")) {
            break;
        }
    }
    return at;
}

static void forget_stretches(Ahead *ahead) {
    for (size_t i = 0; i < ahead->stretches.count; i++) {
        LIST_FREE(&ahead->stretches.items[i].entries);
        LIST_FREE(&ahead->stretches.items[i].macro_fields);
    }
    LIST_FREE(&ahead->stretches);
    ahead->current = 0;
}

// Reads from the present entry up to the next @string, if that is far enough to be worth sharing.
static void read_ahead(Parser *parser) {
    Ahead *ahead = parser->ahead;
    forget_stretches(ahead);
    ahead->until = next_definition(parser->head.data, parser->end);
    ahead->definitions = parser->macros->definitions;
    Slice text = slice_between(parser->head.data, ahead->until);
    size_t count = crew_parts(ahead->crew, text.size);
    if (count == 1) {
        return;
    }
    for (size_t i = 0, size = text.size / count + 1; i < count; i++) {
        LIST_PUSH(&ahead->stretches, (Stretch){.text = slice_part(text, i * size, (i + 1) * size)});
    }
    while (ahead->seats.count < ahead->crew->size) {
        LIST_PUSH(&ahead->seats, batch_lend(parser->batch));
    }
    crew_share(ahead->crew, read_stretch, parser, count);
}

// The stretch whose next entry is the first to start at or after `start`, or NULL.
static const Stretch *move_on_to(Ahead *ahead, uint64_t start) {
    for (; ahead->current < ahead->stretches.count; ahead->current++) {
        Stretch *stretch = &ahead->stretches.items[ahead->current];
        for (; stretch->next < stretch->entries.count; stretch->next++) {
            if (stretch->entries.items[stretch->next].record->span.start >= start) {
                return stretch;
            }
        }
    }
    return NULL;
}

Record *ahead_take(Parser *parser) {
    Ahead *ahead = parser->ahead;
    if (parser->head.data >= ahead->until &&
        crew_parts(ahead->crew, (size_t)(parser->end - parser->at)) > 1) {
        read_ahead(parser);
    }
    uint64_t start = batch_span(parser->batch, parser->head).start;
    const Stretch *stretch = move_on_to(ahead, start);
    const ReadyEntry *entry = stretch ? &stretch->entries.items[stretch->next] : NULL;
    if (!entry || entry->record->span.start != start ||
        ahead->definitions != parser->macros->definitions ||
        parser->expanded + entry->expanded > parser->most_expanded) {
        return NULL;
    }
    for (size_t i = 0; i < entry->macro_field_count; i++) {
        const MacroField *use = &stretch->macro_fields.items[entry->first_macro_field + i];
        if (macro_check_in(use->macro, use->role)) {
            entry->record->fields[use->field].flags |= FIELD_EXPLAINED;
        }
    }
    parser->expanded += entry->expanded;
    parser->at = slice_end(batch_source(parser->batch, entry->record->span));
    return entry->record;
}

void ahead_finish(Ahead *ahead, Batch *batch) {
    forget_stretches(ahead);
    for (size_t i = 0; i < ahead->seats.count; i++) {
        batch_take_over(batch, &ahead->seats.items[i]);
    }
    LIST_FREE(&ahead->seats);
}
