#include "parse/bibtex/file.h"

#include "base/scan.h"
#include "model/limits.h"
#include "parse/bibtex/ahead.h"
#include "parse/bibtex/entry.h"
#include "parse/bibtex/mistakes.h"

// Covers what has just been read with the ignore comments that stood before or in it.
static Span end_item(Parser *parser, bool whole) {
    const char *end = whole ? parser->at : bib_next_head(parser->batch->text, parser->at);
    Span span = bib_span(parser, parser->head.data, end);
    bib_place_ignores(parser, span);
    return span;
}

// Notes what a broken item leaves unread, from `start` to the next item. That is nothing if it
// lacks only its closing brace, unless the file ends there.
static void note_skipped(Parser *parser, const char *start) {
    Batch *batch = parser->batch;
    const char *end = bib_next_head(batch->text, parser->at);
    Slice skipped = slice_trim(slice_between(start, end));
    slice_skip(&skipped, ",");
    skipped = slice_trim(skipped);
    if (skipped.size > 0 || end == parser->end) {
        const Finding *last = batch->findings.count > 0 ? LIST_LAST(&batch->findings) : NULL;
        bool tells = last && last->rule == &RULES[RULE_SYNTAX_ERROR];
        Span span = skipped.size > 0 ? batch_span(batch, skipped) : bib_span(parser, start, start);
        note_unread(batch, tells ? last : NULL, span);
    }
}

// The end of the entry's last whole field, or else of its key.
static const char *end_of_fields(const Parser *parser, const Record *record) {
    const Builder *builder = &parser->builder;
    Span last = builder->fields.count > 0 ? LIST_LAST(&builder->fields).whole : record->head.span;
    return slice_end(batch_source(parser->batch, last));
}

static bool read_new_record(Parser *parser, Record *record) {
    bool whole = bib_read_entry(parser, record);
    if (!whole) {
        note_skipped(parser, end_of_fields(parser, record));
    }
    whole = whole && !bib_report_stray_fields(parser);
    record->damaged |= !whole;
    builder_close_record(&parser->builder, end_item(parser, whole).end);
    return whole;
}

static bool read_record(Parser *parser, Slice type) {
    Batch *batch = parser->batch;
    Record *record = ahead_take(parser);
    bool whole = true;
    if (record) {
        end_item(parser, true);
    } else {
        record = bib_open_entry(parser, type);
        whole = read_new_record(parser, record);
    }
    parser->fields_read += record->field_count;
    if (record->span.end - record->span.start > MOST_RECORD_BYTES) {
        batch->failure = PAST_RECORD_LIMIT;
    }
    if (!batch->failure) {
        LIST_PUSH(&batch->records, record);
    }
    return whole;
}

// A comment may switch off any number of entries, so its end is sought as far as the file's. That
// is done in vain only a few times.
static const char *comment_end(Parser *parser, const char *opener) {
    enum { MOST_UNCLOSED = 16 };
    if (*opener != '{' && *opener != '(') {
        return NULL;
    }
    StringScan scan = bib_string_at(opener);
    const char *limit = parser->unclosed_comments < MOST_UNCLOSED
                            ? parser->end
                            : scan_to(opener, parser->end, '@', '@', '@');
    if (bib_scan_string(&scan, limit) == STRING_CLOSED) {
        return scan.at + 1;
    }
    parser->unclosed_comments++;
    return NULL;
}

// To bibtex @comment is a mere word, and what follows it is read like any other text.
static void skip_comment_command(Parser *parser, Slice command) {
    if (parser->programs == BY_BIBTEX) {
        return;
    }
    const char *end = comment_end(parser, bib_after_spaces(parser->at));
    if (end) {
        parser->at = end;
    } else if (bib_is_fault(parser, BY_BIBER)) {
        bib_report(parser, RULE_SYNTAX_ERROR, command,
                   "biber needs the text of a @comment in balanced braces");
    }
}

static void report_stray_at(Parser *parser, Slice word, bool in_comment) {
    if (in_comment) {
        bib_report(parser, RULE_SYNTAX_ERROR, word,
                   "bibtex starts an entry at %s, even after a %%; remove the @",
                   quoted(&parser->context, word));
    } else if (bib_starts_line(parser->batch->text, word.data)) {
        bib_report(parser, RULE_SYNTAX_ERROR, word, "expected %s after %s",
                   word.size > 1 ? "{ and a key" : "an entry type", quoted(&parser->context, word));
    } else {
        bib_report(parser, RULE_SYNTAX_ERROR, word,
                   "%s is read as the start of an entry; write no @ between entries",
                   quoted(&parser->context, word));
    }
}

// What the text between two entries has shown so far.
typedef struct {
    const char *comment_end; // of the last % comment that bibtex reads into
    const char *skip_until;  // an @ before this belongs to an entry that is broken or switched off
} Gap;

// Whether the entry that opens in a % comment goes on in another.
static bool is_switched_off(const Parser *parser, const char *opener) {
    const char *next_line = bib_after_spaces(bib_line_end(opener, parser->end));
    return *next_line == '%' &&
           scan_count(opener, next_line, '{') > scan_count(opener, next_line, '}');
}

// Whether a stray @ is the start of an entry that lacks its brace or is cut off, and not of prose.
static bool hides_entry(const Parser *parser, Slice word) {
    Slice rest = slice_between(slice_end(word), bib_next_head(parser->batch->text, parser->at));
    return bib_starts_line(parser->batch->text, word.data) &&
           (slice_find_byte(rest, '=') != NOT_FOUND || bib_after_spaces(rest.data) >= parser->end);
}

// Reads what starts at an @, and returns whether it was read whole.
static bool read_item(Parser *parser, bool in_comment) {
    const char *start = parser->at;
    parser->at = bib_after_spaces(start + 1);
    Slice type = bib_take_name(parser);
    Slice word = slice_between(start, type.size > 0 ? parser->at : start + 1);
    if (slice_is_folded(type, "comment")) {
        parser->batch->may_lack_records = true;
        skip_comment_command(parser, word);
        return true;
    }
    const char *opener = bib_after_spaces(parser->at);
    if (type.size == 0 || (*opener != '{' && *opener != '(')) {
        word = slice_between(start, bib_line_end(start, slice_end(word)));
        report_stray_at(parser, word, in_comment);
        bib_place_ignores(parser, batch_span(parser->batch, word));
        parser->at = slice_end(word);
        if (!in_comment && hides_entry(parser, word)) {
            note_skipped(parser, word.data);
        }
        return false;
    }
    if (in_comment && is_switched_off(parser, opener)) {
        report_stray_at(parser, word, true);
        bib_place_ignores(parser, batch_span(parser->batch, word));
        return false;
    }
    bib_take_head(parser, start, opener);
    bool is_definition = slice_is_folded(type, "string");
    if (!is_definition && !slice_is_folded(type, "preamble")) {
        return read_record(parser, type);
    }
    bool whole = is_definition ? bib_read_definition(parser) : bib_read_preamble(parser);
    if (!whole) {
        note_skipped(parser, start);
    }
    parser->batch->may_lack_records = true;
    end_item(parser, whole);
    return whole;
}

static void read_comment(Parser *parser, Gap *gap) {
    Slice comment = bib_take_comment(parser);
    size_t at = slice_find_byte(comment, '@');
    if (at == NOT_FOUND || comment.data < gap->skip_until) {
        return;
    }
    if (parser->programs == BY_BIBTEX) {
        gap->comment_end = parser->at;
        parser->at = comment.data + at;
    } else if (parser->programs == BY_BOTH && *bib_name_end(comment.data + at + 1) == '{') {
        // The lines that follow may be an entry's fields, which bibtex reads without complaint.
        gap->skip_until = bib_next_head(parser->batch->text, parser->at);
    }
}

// bibtex stops as soon as it has finished an entry and has no line left to read.
static void check_last_line(Parser *parser) {
    if (!bib_is_fault(parser, BY_BIBTEX) || parser->batch->records.count < 2) {
        return;
    }
    const char *line_end = parser->end;
    line_end -= line_end[-1] == '\n';
    line_end -= line_end[-1] == '\r';
    size_t lost = 0;
    const Record *first_lost = NULL;
    for (size_t i = parser->batch->records.count - 1; i > 0; i--, lost++) {
        const Record *before = parser->batch->records.items[i - 1];
        const char *start = slice_end(batch_source(parser->batch, before->span));
        if (before->damaged || bib_line_end(start, line_end) < line_end) {
            break;
        }
        first_lost = parser->batch->records.items[i];
        line_end = start;
    }
    if (first_lost) {
        Context context = {parser->batch, first_lost};
        report_span(&context, RULE_SYNTAX_STRAY_TEXT, NULL, first_lost->head.span,
                    "bibtex reads only one entry on a file's last line, and loses the other%s; "
                    "add an empty line at the end",
                    lost > 1 ? "s" : "");
    }
}

static void read_items(Parser *parser) {
    Gap gap = {parser->at, parser->at};
    while (bib_has_room(parser)) {
        parser->at = scan_to(parser->at, parser->end, '@', '%', '@');
        parser->context.record = NULL;
        parser->name = (Slice){0};
        if (parser->at == parser->end) {
            return;
        }
        bool in_comment = parser->at < gap.comment_end;
        if (*parser->at == '%' && !in_comment) {
            read_comment(parser, &gap);
        } else if (*parser->at == '%' || parser->at < gap.skip_until) {
            parser->at++;
        } else if (!read_item(parser, in_comment)) {
            gap.skip_until = bib_next_head(parser->batch->text, parser->at);
        }
    }
}

// EndNote's tagged text starts its lines with % too.
static bool holds_only_comments(Slice text) {
    while (text.size > 0) {
        Slice line = slice_trim(slice_take_line(&text));
        if ((line.size > 0 && line.data[0] != '%') || slice_starts(line, "%0 ")) {
            return false;
        }
    }
    return true;
}

static Programs programs_of(const Format *format) {
    if (!format->dialect) {
        return BY_BOTH;
    }
    return strcmp(format->dialect, "bibtex") == 0 ? BY_BIBTEX : BY_BIBER;
}

void bib_read_file(Batch *batch, Macros *macros, size_t stored_size, Crew *crew) {
    Ahead ahead = {.crew = crew, .until = batch->text.data};
    Parser parser = {
        .batch = batch,
        .at = batch->text.data,
        .end = slice_end(batch->text),
        .programs = programs_of(batch->format),
        .fields = batch->format->document,
        .macros = macros,
        .ahead = &ahead,
        .most_expanded = MOST_RECORD_BYTES + 4 * batch->text.size,
        .room = 2 * MOST_FIELDS + stored_size,
        .builder = {.arena = &batch->arena},
        .context = {batch, NULL},
        .next_head = batch->text.data,
    };
    macros_begin_file(&parser);
    read_items(&parser);
    ahead_finish(&ahead, batch);
    if (batch->failure && strcmp(batch->failure, PAST_DENSITY_LIMIT) == 0) {
        // To check and report all those would cost what the limit is there to save.
        batch->records.count = batch->findings.count = batch->unread.count = 0;
    }
    check_last_line(&parser);
    batch->may_lack_records |= holds_only_comments(batch->text);
    macros_end_file(&parser);
    builder_free(&parser.builder);
    LIST_FREE(&parser.parts);
}
