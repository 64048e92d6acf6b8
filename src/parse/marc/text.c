// The reader for Invenio's text MARC and for Aleph sequential. A line is a record number, a tag,
// two indicators and the content; Aleph may put the letter of an alphabet before the content.
#include "parse/lines.h"
#include "parse/marc/assembler.h"
#include "parse/marc/edit.h"

enum { FEWEST_DIGITS = 9, LABEL_SIZE = 5 };

typedef struct {
    Slice number;
    Slice tag;
    Slice indicators;
    Slice content;
    bool has_alphabet;
} Line;

typedef struct {
    MarcAssembler assembler;
    Batch *batch;
    Line first; // of the open record
    Slice last_tag;
    uint64_t end;   // of its last line
    bool lost_line; // the last line could not be read either
} Parser;

static bool is_indicator(char c) {
    return c >= ' ' && c <= '~';
}

static bool split_line(Slice text, Line *line) {
    line->number = slice_take_while(&text, is_digit);
    if (line->number.size == 0 || !slice_skip(&text, " ")) {
        return false;
    }
    line->tag = slice_head(text, MARC_TAG_SIZE);
    line->indicators = slice_part(text, MARC_TAG_SIZE, LABEL_SIZE);
    line->content = slice_from(text, LABEL_SIZE + 1);
    line->has_alphabet = !slice_starts(line->indicators, "_") &&
                         is_upper(slice_at(line->content, 0)) &&
                         (line->content.size == 1 || line->content.data[1] == ' ');
    line->content = slice_from(line->content, line->has_alphabet ? 2 : 0);
    return line->tag.size == MARC_TAG_SIZE && slice_all(line->tag, is_alphanumeric) &&
           slice_all(line->indicators, is_indicator) &&
           (text.size == LABEL_SIZE || slice_at(text, LABEL_SIZE) == ' ');
}

static bool is_control(const Line *line) {
    bool has_subfields = slice_starts(line->content, "$$");
    return !has_subfields && (marc_is_control_tag(line->tag) || !slice_all(line->tag, is_digit));
}

// A table of numbers has the same columns, so a line must show more than its layout.
static bool is_field(const void *context, Slice before, Slice text) {
    (void)context;
    (void)before;
    Line line;
    if (!split_line(text, &line)) {
        return false;
    }
    bool unmarked = slice_is(line.indicators, "  ") && line.number.size >= FEWEST_DIGITS;
    return slice_starts(line.content, "$$") ||
           ((marc_is_control_tag(line.tag) || slice_is(line.tag, "FMT")) &&
            (unmarked || slice_is(line.indicators, "__")));
}

static bool starts_record(const void *context, Slice before, Slice text) {
    (void)context;
    Line line;
    Line previous;
    return split_line(text, &line) && split_line(lines_last(before), &previous) &&
           !slice_equals(line.number, previous.number);
}

// There is no escape for "$$", which TeX also uses, so it counts only before a code. Only Aleph
// has codes in upper case.
static const char *next_subfield(const Line *line, const char *at, const char *end) {
    for (; (at = scan_to_pair(at, end, '$')) < end; at++) {
        if (end - at > 2 && is_alphanumeric(at[2]) && (line->has_alphabet || !is_upper(at[2]))) {
            break;
        }
    }
    return at;
}

static void add_value(Parser *parser, Slice name, Slice whole, Slice value) {
    Field *field = marc_add(&parser->assembler, name, batch_span(parser->batch, whole));
    field->span = batch_span(parser->batch, value);
    field->value = value;
    field->name_at = name.size == 1 ? 2 : 0;
}

static void add_control_field(Parser *parser, const Line *line) {
    bool is_leader = slice_is(line->tag, MARC_LEADER_TAG) || slice_is(line->tag, "000");
    Slice whole = slice_between(line->tag.data, slice_end(line->content));
    add_value(parser, is_leader ? SLICE(MARC_LEADER_TAG) : line->tag, whole, line->content);
    if (is_leader || slice_is(line->tag, "008")) {
        marc_restore_control_field(&parser->assembler,
                                   &LIST_LAST(&parser->assembler.builder.fields), "^\\");
    }
}

static void add_data_field(Parser *parser, const Line *line) {
    MarcAssembler *assembler = &parser->assembler;
    marc_open_field(assembler, line->tag, batch_span(parser->batch, line->tag).start);
    marc_add_indicators(assembler, line->indicators);
    const char *end = slice_end(lines_trim_end(line->content));
    for (const char *at = line->content.data, *next = NULL;
         end - at > 2 && marc_has_room(assembler); at = next) {
        next = next_subfield(line, at + 3, end);
        add_value(parser, (Slice){at + 2, 1}, slice_between(at, next), slice_between(at + 3, next));
    }
    marc_close_field(assembler, batch_span(parser->batch, line->content).end);
}

static void report_line(Parser *parser, Slice text, const char *message) {
    if (!parser->lost_line) {
        marc_report_line(&parser->assembler, text, message);
    }
}

// A record that is written twice keeps its number, but starts over with its first control field.
static bool is_in_open_record(const Parser *parser, const Line *line) {
    bool starts_over = slice_equals(line->tag, parser->first.tag) &&
                       !slice_equals(line->tag, parser->last_tag) && is_control(line);
    return parser->assembler.record && slice_equals(line->number, parser->first.number) &&
           !starts_over;
}

static void read_field(Parser *parser, const Line *line) {
    if (!is_in_open_record(parser, line)) {
        if (parser->assembler.record) {
            marc_close_record(&parser->assembler, parser->end);
        }
        Span number = batch_span(parser->batch, line->number);
        marc_open_record(&parser->assembler, parser->batch, number.start)->head.span = number;
        parser->assembler.number = line->number;
        parser->first = *line;
    }
    parser->last_tag = line->tag;
    parser->lost_line = false;
    parser->assembler.invenio_syntax |= !line->has_alphabet && slice_ends(line->indicators, "_");
    if (is_control(line)) {
        add_control_field(parser, line);
    } else if (slice_starts(line->content, "$$") || slice_trim(line->content).size == 0) {
        add_data_field(parser, line);
    } else {
        report_line(
            parser, line->content,
            "this text is in no subfield; put \"$$\" and a code, such as \"$$a\", before it");
    }
}

static void parse(Batch *batch) {
    Parser parser = {.batch = batch};
    for (Slice rest = batch->text;
         rest.size > 0 && !batch->failure && marc_has_room(&parser.assembler);) {
        Slice text = lines_take(&rest);
        Line line;
        if (split_line(text, &line)) {
            read_field(&parser, &line);
        } else if (parser.assembler.record && slice_trim(text).size > 0) {
            report_line(&parser, slice_trim(text),
                        "this line does not begin with a record number, a tag and two indicators");
            parser.lost_line = true;
        } else {
            continue;
        }
        parser.end = batch_span(batch, text).end;
    }
    if (parser.assembler.record) {
        marc_close_record(&parser.assembler, parser.end);
    }
    marc_assembler_free(&parser.assembler);
}

static bool claims(Slice head, const char *path, Trust trust) {
    static const char *const EXTENSIONS[] = {"seq", "aleph", "alephseq", "marc", NULL};
    return lines_claim(&(LineSyntax){NULL, is_field, is_field, EXTENSIONS}, head, path, trust);
}

static bool read_batch(void *input, Batch *batch) {
    batch->parse = parse;
    return lines_read(input, starts_record, NULL, batch);
}

// A dollar sign could join its neighbours to make a delimiter, and so could the two sides of a cut.
static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    bool beside_dollar = span.start > field->span.start &&
                         slice_at(batch->text, span.start - batch->start - 1) == '$';
    buffer_add(out, text);
    return lines_can_hold(text) && slice_find_byte(text, '$') == NOT_FOUND && !beside_dollar;
}

static const Editing EDITING = {escape, marc_line_removal, marc_insertion,
                                marc_line_record_removal};

const Syntax MARC_TEXT_SYNTAX = {
    .name = "marc-text",
    .claims = claims,
    .open = lines_open,
    .read = read_batch,
    .close = lines_close,
    .editing = &EDITING,
};
