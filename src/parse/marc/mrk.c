// The reader for MarcEdit and MARCMaker text: "=245  10$aTitle". A field may go on over more lines.
#include "parse/lines.h"
#include "parse/marc/assembler.h"
#include "parse/marc/edit.h"
#include "parse/marc/mnemonics.h"

enum { TAG_END = 4, CONTENT_START = 6, INDICATORS_SIZE = 2 };

typedef struct {
    MarcAssembler assembler;
    Batch *batch;
    uint64_t end; // of the open record's last line
} Parser;

static Slice tag_of(Slice line) {
    return slice_part(line, 1, TAG_END);
}

static bool is_leader(Slice line) {
    return slice_starts(line, "=LDR") || slice_starts(line, "=000");
}

static bool has_tag(Slice line) {
    return line.size >= TAG_END && line.data[0] == '=' && slice_all(tag_of(line), is_alphanumeric);
}

static bool is_field(const void *context, Slice before, Slice line) {
    (void)context;
    (void)before;
    bool has_subfield = slice_at(line, CONTENT_START + INDICATORS_SIZE) == '$';
    return has_tag(line) && slice_starts(slice_from(line, TAG_END), "  ") &&
           (has_subfield || marc_is_control_tag(tag_of(line)));
}

static bool follows_blank_line(Slice before) {
    Slice gap = slice_from(before, lines_trim_end(before).size);
    slice_take_line(&gap);
    return gap.size > 0;
}

// A record without a leader follows a blank line, and its tags start again from a low one.
static bool starts_record(const void *context, Slice before, Slice line) {
    (void)context;
    if (is_leader(line) || !has_tag(line) || !follows_blank_line(before)) {
        return is_leader(line);
    }
    Slice previous = lines_last(before);
    return !is_leader(previous) && slice_compare(tag_of(line), SLICE("245")) <= 0 &&
           (!has_tag(previous) || slice_compare(tag_of(line), tag_of(previous)) < 0);
}

// Moves a line out of `text` with those that continue it.
static Slice take_field(Slice *text) {
    Slice field = lines_take(text);
    for (Slice ahead = *text; has_tag(field); *text = ahead) {
        Slice line = lines_take(&ahead);
        if (slice_starts(line, "=") || slice_trim(line).size == 0) {
            break;
        }
        field = slice_between(field.data, slice_end(line));
    }
    return field;
}

static Field *add_value(Parser *parser, Slice name, Slice whole, Slice source) {
    Field *field = marc_add(&parser->assembler, name, batch_span(parser->batch, whole));
    field->span = batch_span(parser->batch, source);
    field->name_at = 1;
    mnemonics_decode(&parser->assembler.builder, field, source);
    return field;
}

static void add_data_field(Parser *parser, Slice text, Slice indicators, Slice subfields) {
    MarcAssembler *assembler = &parser->assembler;
    Span whole = batch_span(parser->batch, text);
    marc_open_field(assembler, tag_of(text), whole.start)->name_at = 1;
    marc_add_indicators(assembler, indicators);
    const char *end = slice_end(lines_trim_end(subfields));
    for (const char *at = subfields.data, *next = NULL; end - at > 1 && marc_has_room(assembler);
         at = next) {
        next = scan_to(at + 2, end, '$', '$', '$');
        add_value(parser, (Slice){at + 1, 1}, slice_between(at, next), slice_between(at + 2, next));
    }
    marc_close_field(assembler, whole.end);
}

static void report(Parser *parser, Slice text, const char *message) {
    marc_report_line(&parser->assembler, slice_trim(lines_take(&text)), message);
}

static void read_field(Parser *parser, Slice text) {
    // People type one space after the tag as well as two.
    Slice content = slice_from(text, TAG_END);
    bool spaced = slice_skip(&content, " ");
    if (slice_starts(content, " ") && slice_at(content, INDICATORS_SIZE) != '$') {
        content = slice_from(content, 1);
    }
    if (!has_tag(text) || (!spaced && content.size > 0)) {
        report(parser, text, "this line does not begin with \"=\", a tag and two spaces");
    } else if (slice_at(content, INDICATORS_SIZE) == '$' && !is_leader(text)) {
        add_data_field(parser, text, slice_head(content, INDICATORS_SIZE),
                       slice_from(content, INDICATORS_SIZE));
    } else if (marc_is_control_tag(tag_of(text)) || !slice_all(tag_of(text), is_digit)) {
        Slice tag = is_leader(text) ? SLICE(MARC_LEADER_TAG) : tag_of(text);
        marc_restore_control_field(&parser->assembler, add_value(parser, tag, text, content), "\\");
    } else if (slice_trim(content).size > INDICATORS_SIZE) {
        report(parser, text,
               "the field does not begin with two indicators and a subfield, as in \"\\\\$a\"");
    }
}

static void parse(Batch *batch) {
    Parser parser = {.batch = batch};
    MarcAssembler *assembler = &parser.assembler;
    for (Slice rest = batch->text; rest.size > 0 && !batch->failure && marc_has_room(assembler);) {
        Slice text = take_field(&rest);
        if (slice_trim(text).size == 0 || (!assembler->record && !has_tag(text))) {
            continue;
        }
        Slice before = slice_between(batch->text.data, text.data);
        if (assembler->record && starts_record(NULL, before, text)) {
            marc_close_record(assembler, parser.end);
        }
        if (!assembler->record) {
            Span tag = batch_span(batch, slice_head(text, TAG_END));
            marc_open_record(assembler, batch, tag.start)->head.span = tag;
        }
        read_field(&parser, text);
        parser.end = batch_span(batch, text).end;
    }
    if (assembler->record) {
        marc_close_record(assembler, parser.end);
    }
    marc_assembler_free(assembler);
}

static bool claims(Slice head, const char *path, Trust trust) {
    static const char *const EXTENSIONS[] = {"mrk", "mrk8", "marcmaker", NULL};
    return lines_claim(&(LineSyntax){NULL, is_field, is_field, EXTENSIONS}, head, path, trust);
}

static bool read_batch(void *input, Batch *batch) {
    batch->parse = parse;
    return lines_read(input, starts_record, NULL, batch);
}

static bool is_all_ascii(Slice text) {
    return scan_to_non_ascii(text.data, slice_end(text)) == slice_end(text);
}

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    (void)span;
    for (size_t i = 0; i < text.size; i++) {
        switch (text.data[i]) {
        case '$':
            buffer_add_string(out, "{dollar}");
            break;
        case '{':
            buffer_add_string(out, "{lcub}");
            break;
        case '}':
            buffer_add_string(out, "{rcub}");
            break;
        default:
            buffer_add_byte(out, text.data[i]);
        }
    }
    // A value in ASCII may be on its way to MARC-8, where UTF-8 would be damage.
    return lines_can_hold(text) &&
           (is_all_ascii(text) || !is_all_ascii(batch_source(batch, field->span)));
}

static const Editing EDITING = {escape, marc_line_removal, marc_insertion,
                                marc_line_record_removal};

const Syntax MARC_MRK_SYNTAX = {
    .name = "marc-mrk",
    .claims = claims,
    .open = lines_open,
    .read = read_batch,
    .close = lines_close,
    .editing = &EDITING,
};
