#include "parse/bibtex/value.h"

#include "base/scan.h"
#include "model/limits.h"
#include "parse/bibtex/macros.h"
#include "parse/bibtex/mistakes.h"

// A string may quote whole entries. A long one that holds more than this is taken to be never
// closed, so that a file full of unclosed strings is not scanned to its end for each.
enum { MOST_QUOTED_ENTRIES = 64 };

#define PAST_EXPANSION_LIMIT "macros expand to more than the limit of 256 MiB"

static StringEnd find_closer(Parser *parser, const char *opener, StringScan *scan) {
    if (parser->next_head <= opener) {
        parser->next_head = bib_next_head(parser->batch->text, opener);
    }
    const char *limit = parser->next_head;
    *scan = bib_string_at(opener);
    StringEnd end = bib_scan_string(scan, limit);
    if (end == STRING_TOO_DEEP) {
        parser->batch->failure = PAST_NESTING_LIMIT;
    }
    for (size_t i = 0; end == STRING_OPEN && limit < parser->end &&
                       (i < MOST_QUOTED_ENTRIES || limit - opener < SHORT_STRING);
         i++) {
        limit = bib_next_head(parser->batch->text, limit + 1);
        end = bib_scan_string(scan, limit);
    }
    return end;
}

static bool read_string(Parser *parser) {
    const char *opener = parser->at;
    StringScan scan;
    StringEnd end = find_closer(parser, opener, &scan);
    if (end != STRING_CLOSED) {
        if (!parser->batch->failure) {
            bib_report_open_string(parser, opener, end == STRING_UNBALANCED ? scan.at : NULL);
        }
        return false;
    }
    parser->at = scan.at + 1;
    LIST_PUSH(&parser->parts, (Part){.source = slice_between(opener, parser->at),
                                     .text = slice_between(opener + 1, scan.at),
                                     .wrapped = scan.wrapped});
    return true;
}

static bool read_word(Parser *parser) {
    Slice word = bib_take_name(parser);
    if (word.size == 0) {
        bib_report_no_value(parser);
        return false;
    }
    Part part = {.source = word, .text = word};
    if (!is_digit(word.data[0])) {
        bool is_ahead = parser->macro_fields != NULL;
        part.macro = is_ahead ? table_get(&parser->macros->by_name, word)
                              : macros_find(parser->macros, word);
        if (is_ahead && !(part.macro && part.macro->defined)) {
            return false;
        }
        part.text = part.macro->text;
        parser->expanded += part.text.size;
    } else if (!slice_all(word, is_digit)) {
        bib_report_bare_text(parser, word.data);
        return false;
    }
    LIST_PUSH(&parser->parts, part);
    return true;
}

static bool is_within_limits(Parser *parser, size_t size) {
    if (parser->parts.count > MOST_FIELDS) {
        parser->batch->failure = PAST_FIELD_LIMIT;
    } else if (size > MOST_VALUE_BYTES) {
        parser->batch->failure = PAST_VALUE_LIMIT;
    } else if (parser->expanded > parser->most_expanded) {
        parser->batch->failure = PAST_EXPANSION_LIMIT;
    }
    return !parser->batch->failure;
}

bool bib_read_value(Parser *parser) {
    parser->parts.count = 0;
    for (size_t size = 0;; parser->at++) {
        char first = bib_peek(parser);
        if (!(first == '{' || first == '"' ? read_string(parser) : read_word(parser))) {
            return false;
        }
        size += LIST_LAST(&parser->parts).text.size;
        if (bib_peek(parser) != '#' || parser->parts.count > MOST_FIELDS) {
            return is_within_limits(parser, size);
        }
    }
}

static bool is_tidy(const Part *part, Slice text) {
    return !part->wrapped && scan_to_pair(text.data, slice_end(text), ' ') == slice_end(text);
}

// Puts a value together from its parts.
typedef struct {
    Parser *parser;
    bool keep_ends;
    bool has_gap; // white space has been passed, and is written if a word follows
    Span space;
    bool space_is_indirect;
} Joiner;

static void close_gap(Joiner *joiner) {
    Builder *builder = &joiner->parser->builder;
    if (joiner->has_gap && (builder->text.size > 0 || joiner->keep_ends)) {
        builder_add_text(builder, SLICE(" "), joiner->space, joiner->space_is_indirect);
    }
    joiner->has_gap = false;
}

// Moves words with single spaces between them out of `text`, which starts with a word.
static Slice take_words(Slice *text) {
    const char *at = text->data;
    const char *end = slice_end(*text);
    while ((at = scan_to_gap(at, end, '\n', '\n', '\n')) < end && !is_space(*at)) {
        at++;
    }
    Slice words = slice_between(text->data, at);
    words.size -= slice_last(words) == ' ';
    *text = slice_from(*text, words.size);
    return words;
}

static void join_part(Joiner *joiner, const Part *part) {
    const Batch *batch = joiner->parser->batch;
    bool indirect = part->macro != NULL;
    for (Slice text = part->text; text.size > 0;) {
        Slice space = slice_take_while(&text, is_space);
        if (space.size > 0 && !joiner->has_gap) {
            joiner->has_gap = true;
            joiner->space = batch_span(batch, indirect ? part->source : space);
            joiner->space_is_indirect = indirect;
        }
        if (text.size == 0) {
            return;
        }
        Slice words = take_words(&text);
        close_gap(joiner);
        builder_add_text(&joiner->parser->builder, words,
                         batch_span(batch, indirect ? part->source : words), indirect);
    }
}

// Where the part stands, inside its delimiters.
static Slice inner_source(const Part *part) {
    return part->macro ? part->source : part->text;
}

static void store_joined(Parser *parser, Field *field, bool keep_ends) {
    Joiner joiner = {.parser = parser, .keep_ends = keep_ends};
    builder_begin_value(&parser->builder);
    for (size_t i = 0; i < parser->parts.count; i++) {
        const Part *part = &parser->parts.items[i];
        join_part(&joiner, part);
        if (part->macro) {
            field->flags |= FIELD_INDIRECT | (part->macro->unsure ? FIELD_UNSURE : 0);
        }
    }
    if (keep_ends) {
        close_gap(&joiner);
    }
    field->span = bib_span(parser, inner_source(parser->parts.items).data,
                           slice_end(inner_source(&LIST_LAST(&parser->parts))));
    builder_finish_value(&parser->builder, field);
}

static void store_macro(Parser *parser, Field *field, const Part *part, Slice text) {
    Piece *piece = ARENA_NEW(&parser->batch->arena, Piece, 1);
    *piece = (Piece){.source_size = part->source.size & 0x7FFFFFFF, .indirect = true};
    field->value = text;
    field->span = batch_span(parser->batch, part->source);
    field->pieces = piece;
    field->piece_count = 1;
    field->flags |= FIELD_BARE | FIELD_INDIRECT | (part->macro->unsure ? FIELD_UNSURE : 0);
}

void bib_store_value(Parser *parser, Field *field, bool keep_ends) {
    const Part *part = parser->parts.items;
    Slice text = keep_ends ? part->text : slice_trim(part->text);
    if (parser->parts.count == 1 && part->macro) {
        store_macro(parser, field, part, text);
    } else if (parser->parts.count == 1 && is_tidy(part, text)) {
        field->value = text;
        field->span = batch_span(parser->batch, text);
        field->flags |= part->source.size == part->text.size ? FIELD_BARE : 0;
    } else {
        store_joined(parser, field, keep_ends);
    }
    if (field->flags & FIELD_UNSURE) {
        macros_note_undefined(parser);
    }
}
