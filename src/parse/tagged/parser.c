#include "parse/tagged/parser.h"

#include "model/diagnose.h"
#include "model/limits.h"
#include "parse/builder.h"
#include "parse/lines.h"

typedef struct {
    const TaggedFile *file;
    const Layout *layout;
    Batch *batch;
    Builder builder;

    Record *record; // the open one, or NULL
    bool has_start;
    size_t margin; // the indentation of its first line
    Span first_line;
    Span last_line;
    Span stray_line; // its first line that is neither field nor continuation; may be empty
    LIST(TaggedLine) pasted;

    bool joining;     // the last field's value is being put together in the builder
    bool after_blank; // a blank line has followed that field
} Parser;

// In "2019/05/03 [received]", the word in brackets says what the value before it is.
static void select_by_qualifier(Field *field) {
    size_t at = slice_find(field->value, " [");
    if (at == NOT_FOUND || slice_last(field->value) != ']' || field->pieces) {
        return;
    }
    Slice word = slice_part(field->value, at + 2, field->value.size - 1);
    field->span.end -= field->value.size - at;
    field->value.size = at;
    const FieldSpec *chosen = spec_case(field->spec, word);
    field->spec = chosen ? chosen : field->spec;
}

static void finish_value(Parser *parser) {
    if (parser->builder.fields.count == 0) {
        return;
    }
    Field *field = &LIST_LAST(&parser->builder.fields);
    if (parser->joining) {
        builder_finish_value(&parser->builder, field);
    }
    if (slice_is(field->spec->selector, "[]")) {
        select_by_qualifier(field);
    }
    if (field->value.size > MOST_VALUE_BYTES) {
        parser->batch->failure = PAST_VALUE_LIMIT;
    }
    parser->joining = parser->after_blank = false;
}

static Field *add_field(Parser *parser, const TaggedLine *line, Slice text) {
    finish_value(parser);
    Field *field = builder_add(&parser->builder, line->spec, line->tag);
    field->value = line->value;
    field->span = batch_span(parser->batch, line->value);
    slice_take_while(&text, is_space);
    field->whole = parser->last_line = batch_span(parser->batch, text);
    field->name_at = (uint8_t)strlen(parser->layout->prefix);
    return field;
}

// A line break, with the white space around it, reads as one space.
static void join_line(Parser *parser, Field *field, Slice text) {
    Builder *builder = &parser->builder;
    Span span = batch_span(parser->batch, slice_trim(text));
    if (field->value.size == 0) {
        field->value = slice_trim(text);
        field->span = span;
    } else {
        if (!parser->joining) {
            builder_begin_value(builder);
            builder_add_text(builder, field->value, field->span, false);
        }
        parser->joining = true;
        builder_add_text(builder, SLICE(" "), (Span){field->span.end, span.start}, false);
        builder_add_text(builder, slice_trim(text), span, false);
        field->span.end = span.end;
    }
    parser->last_line = batch_span(parser->batch, text);
    field->whole.end = parser->last_line.end;
}

static bool has_paragraphs(const Field *field) {
    return field_role(field) == ROLE_ABSTRACT || field_role(field) == ROLE_NOTE;
}

// Whether the line stands further in than the first of its record.
static bool is_indented(const Parser *parser, Slice text) {
    return slice_take_while(&text, is_space).size > parser->margin;
}

// Text outside a record, or after a blank line, is a provider's heading for the next record.
static void read_untagged(Parser *parser, Slice text) {
    Field *field = &LIST_LAST(&parser->builder.fields);
    if (parser->after_blank && !has_paragraphs(field) && !is_indented(parser, text)) {
        return;
    }
    if (parser->layout->indented && !is_space(text.data[0])) {
        if (!parser->after_blank && parser->stray_line.end == 0) {
            parser->stray_line = batch_span(parser->batch, slice_trim(text));
            parser->last_line = parser->stray_line;
        }
    } else if (field_has(field, TRAIT_CONTINUES) && field->value.size > 0) {
        TaggedLine item = {.tag = field->name, .value = slice_trim(text), .spec = field->spec};
        add_field(parser, &item, text)->flags = FIELD_ITEM | FIELD_REPEAT_OK;
    } else {
        join_line(parser, field, text);
    }
}

static void report_pasted(const Context *context, const Layout *layout, const TaggedLine *line) {
    Span span = batch_span(context->batch, slice_between(line->tag.data, line->value.data));
    int width = layout->separator[0] ? (int)layout->separator_column : 0;
    const char *label = arena_format(&context->batch->arena, "%-*.*s%s ", width,
                                     SLICE_PRINTF(line->tag), layout->separator);
    Finding *finding = report_span(context, RULE_SYNTAX_ERROR, NULL, span,
                                   "a no-break space or a dash hides this tag from programs; "
                                   "write \"%s%s\" in plain characters",
                                   layout->prefix, label);
    fix_source(context, finding, FIX_SAFE, "Use plain characters", span, slice_of(label));
}

static void report_faults(const Parser *parser, const Record *record, bool ended) {
    const Layout *layout = parser->layout;
    Context context = {parser->batch, record};
    for (size_t i = 0; i < parser->pasted.count; i++) {
        report_pasted(&context, layout, &parser->pasted.items[i]);
    }
    Finding *finding = NULL;
    if (parser->stray_line.end > 0) {
        finding =
            report_span(&context, RULE_SYNTAX_ERROR, NULL, parser->stray_line,
                        "this line has no tag, and is not indented to continue the line above");
        note_unread(parser->batch, finding, parser->stray_line);
    } else if (!parser->has_start) {
        finding = report_span(
            &context, RULE_SYNTAX_ERROR, NULL, parser->first_line,
            "the record does not begin with a %s%.*s line, so programs may pass over it",
            layout->prefix, SLICE_PRINTF(layout->start));
    } else if (!ended) {
        finding = report_span(
            &context, RULE_SYNTAX_ERROR, NULL, parser->last_line,
            "the record stops here without its %s%.*s line, so programs drop it or join "
            "it to the next",
            layout->prefix, SLICE_PRINTF(layout->end));
    }
    if (!ended) {
        note_unread(parser->batch, finding, (Span){parser->last_line.end, parser->last_line.end});
    }
}

static void close_record(Parser *parser, bool ended) {
    if (!parser->record) {
        return;
    }
    finish_value(parser);
    Record *record = builder_close_record(&parser->builder, parser->last_line.end);
    parser->record = NULL;
    if (!parser->batch->failure) {
        bool is_first =
            parser->batch->start <= parser->file->start && !parser->batch->records.count;
        ended |= parser->layout->end.size == 0 || (!parser->file->writes_ends && !is_first);
        parser->has_start |= !parser->file->writes_starts && !is_first;
        record->damaged = !ended || !parser->has_start || parser->stray_line.end > 0;
        LIST_PUSH(&parser->batch->records, record);
        report_faults(parser, record, ended);
    }
}

static void open_record(Parser *parser, Slice text) {
    parser->margin = slice_take_while(&text, is_space).size;
    parser->first_line = batch_span(parser->batch, lines_trim_end(text));
    parser->record = builder_open_record(&parser->builder, parser->batch->format, ROLE_RECORD,
                                         parser->first_line.start);
    parser->record->head.span = parser->first_line;
    parser->has_start = false;
    parser->pasted.count = 0;
    parser->stray_line = (Span){0, 0};
}

static void note_if_pasted(Parser *parser, const TaggedLine *line) {
    if (line->pasted) {
        LIST_PUSH(&parser->pasted, *line);
    }
}

static void read_field(Parser *parser, const TaggedLine *line, Slice text) {
    bool is_start = slice_equals(line->tag, parser->layout->start);
    if (is_start && parser->has_start) {
        close_record(parser, false);
    }
    if (!parser->record) {
        open_record(parser, text);
    }
    parser->has_start |= is_start;
    note_if_pasted(parser, line);
    add_field(parser, line, text);
}

static void read_end(Parser *parser, const TaggedLine *line, Slice text) {
    parser->last_line = batch_span(parser->batch, slice_between(text.data, line->value.data));
    note_if_pasted(parser, line);
    close_record(parser, true);

    // A file without a final line end may have been joined to another.
    Slice after = line->value;
    after = lines_take(&after);
    TaggedLine next;
    if (layout_split(parser->layout, after, &next) &&
        slice_equals(next.tag, parser->layout->start)) {
        read_field(parser, &next, after);
    }
}

void tagged_parse(Batch *batch) {
    const TaggedFile *file = batch->parse_context;
    Parser parser = {
        .file = file, .layout = &file->layout, .batch = batch, .builder.arena = &batch->arena};
    for (Slice rest = batch->text; rest.size > 0 && !batch->failure;) {
        Slice text = lines_take(&rest);
        TaggedLine line;
        bool tagged = layout_split(parser.layout, text, &line);
        if (tagged && slice_equals(line.tag, parser.layout->end)) {
            read_end(&parser, &line, text);
        } else if (tagged && !parser.record && layout_is_frame(parser.layout, line.tag)) {
            continue;
        } else if (tagged) {
            read_field(&parser, &line, text);
        } else if (slice_trim(text).size == 0) {
            parser.after_blank = parser.record != NULL;
        } else if (parser.record) {
            read_untagged(&parser, text);
        }
        batch->failure = builder_is_full(&parser.builder) ? PAST_FIELD_LIMIT : batch->failure;
    }
    close_record(&parser, false);
    LIST_FREE(&parser.pasted);
    builder_free(&parser.builder);
}
