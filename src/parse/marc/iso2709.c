// The reader for MARC in ISO 2709, where each record says what its character set is.
#include "base/scan.h"
#include "base/utf8.h"
#include "parse/marc/assembler.h"
#include "parse/marc/frame.h"
#include "parse/marc/marc8.h"
#include "parse/marc/survey.h"
#include "parse/syntax.h"

enum { CODING_AT = 9, INDICATORS_SIZE = 2 };

typedef enum { CODING_UTF8, CODING_MARC8, CODING_ISO5426, CODING_DAMAGED_UTF8 } Coding;

typedef struct {
    Input *input;
    bool converted; // from an encoding that the user named, so the text is UTF-8
    uint64_t records;
} Reader;

typedef struct {
    Batch *batch;
    MarcAssembler assembler;
    Frame frame;
    Marc8Decoder decoder;
    Slice text;    // of the open record
    Coding coding; // of that text
    Slice plain;   // a stretch of it that needs no decoding
} Parser;

// One record gives one finding on its structure.
static void report(Parser *parser, RuleId rule, Slice culprit, const char *message) {
    if (parser->assembler.faults.count == 0) {
        marc_report_fault(&parser->assembler, rule, batch_span(parser->batch, culprit), message);
    }
}

// Whether the record is UNIMARC, whose leader says nothing of its character sets. 100 $a does.
static bool find_unimarc_sets(const Frame *frame, Slice *sets) {
    enum { CODES_AT = INDICATORS_SIZE + 2, SETS_AT = 26, SETS_END = 30 };
    bool is_unimarc = false;
    for (size_t i = 0; i < frame->fields.count; i++) {
        FramedField field = frame->fields.items[i];
        Slice codes = slice_from(field.content, CODES_AT);
        if (slice_is(field.tag, "245")) {
            return false;
        }
        if (slice_is(field.tag, "100") && marc_is_unimarc_codes(codes)) {
            *sets = slice_part(codes, SETS_AT, SETS_END);
            is_unimarc = true;
        }
        is_unimarc |= slice_is(field.tag, "200");
    }
    return is_unimarc;
}

// Many systems have gone over to UTF-8 and left the old codes in their records.
static Coding choose_unimarc_coding(Parser *parser, Slice sets, Slice invalid) {
    if (invalid.size == 0) {
        return CODING_UTF8;
    }
    if (slice_starts(sets, "03") || slice_ends(sets, "03")) {
        return CODING_ISO5426;
    }
    report(parser, RULE_ENCODING_INVALID, invalid,
           "the record is not in UTF-8, nor does 100 $a say ISO 5426; name the file's encoding "
           "with --encoding");
    return CODING_DAMAGED_UTF8;
}

static Coding choose_coding(Parser *parser, Slice record, bool converted) {
    Slice coded = slice_between(marc8_find_coded(record), slice_end(record));
    if (coded.size == 0) {
        return CODING_UTF8;
    }
    Slice flag = slice_part(record, CODING_AT, CODING_AT + 1);
    size_t invalid = utf8_find_invalid(coded);
    Slice sets = SLICE("");
    if (find_unimarc_sets(&parser->frame, &sets)) {
        return choose_unimarc_coding(parser, sets, slice_head(slice_from(coded, invalid), 1));
    }
    if (slice_is(flag, "a") || converted) {
        if (invalid == NOT_FOUND) {
            return CODING_UTF8;
        }
        report(parser, RULE_MARC_STRUCTURE, slice_part(coded, invalid, invalid + 1),
               arena_format(&parser->batch->arena,
                            "leader/09 says UTF-8, but byte 0x%02X is not; if the record is in "
                            "MARC-8, leader/09 should be blank",
                            (unsigned char)coded.data[invalid]));
        return CODING_DAMAGED_UTF8;
    }
    // MARC-8 with accents is almost never valid UTF-8 by chance, unless it switches alphabets.
    if (invalid != NOT_FOUND || slice_find_byte(coded, MARC8_ESCAPE) != NOT_FOUND) {
        return CODING_MARC8;
    }
    report(parser, RULE_MARC_STRUCTURE, flag,
           "leader/09 says MARC-8, but the record is in UTF-8; leader/09 should be \"a\"");
    return CODING_UTF8;
}

static void decode(Parser *parser, Field *field) {
    Slice rest = slice_between(field->value.data, slice_end(parser->text));
    parser->plain = slice_between(rest.data, marc8_find_coded(rest));
    if (parser->coding == CODING_DAMAGED_UTF8) {
        field->flags |= utf8_find_invalid(field->value) == NOT_FOUND ? 0 : FIELD_UNSURE;
    } else if (parser->plain.size < field->value.size) {
        Slice invalid = marc8_decode(&parser->decoder, &parser->assembler.builder, field);
        if (invalid.size > 0) {
            report(parser, RULE_ENCODING_INVALID, invalid,
                   arena_format(
                       &parser->batch->arena,
                       "%s, but the bytes here are not; name the file's encoding with --encoding",
                       parser->coding == CODING_MARC8 ? "leader/09 says MARC-8"
                                                      : "100 $a says ISO 5426"));
        }
    }
}

static inline void add_value(Parser *parser, Slice name, Slice whole, Slice value) {
    Field *field = marc_add(&parser->assembler, name, batch_span(parser->batch, whole));
    field->span.start += whole.size - value.size;
    field->value = value;
    field->name_at = whole.size > value.size;
    if (value.data < parser->plain.data || slice_end(value) > slice_end(parser->plain)) {
        decode(parser, field);
    }
}

static const char *next_delimiter(const char *at, const char *end) {
    return scan_to(at, end, SUBFIELD_DELIMITER, SUBFIELD_DELIMITER, SUBFIELD_DELIMITER);
}

static void add_field(Parser *parser, FramedField field) {
    const char *end = slice_end(field.content);
    const char *at = next_delimiter(field.content.data, end);
    Slice indicators = slice_between(field.content.data, at);
    if (marc_is_control_tag(field.tag) || (at == end && !slice_all(field.tag, is_digit))) {
        add_value(parser, field.tag, field.content, field.content);
        return;
    }
    if (indicators.size != INDICATORS_SIZE && slice_all(field.tag, is_alphanumeric)) {
        report(parser, RULE_MARC_STRUCTURE, indicators.size ? indicators : field.content,
               arena_format(&parser->batch->arena,
                            "field %.3s does not begin with two indicators and a subfield",
                            field.tag.data));
        parser->assembler.record->damaged = true;
    }
    Span whole = batch_span(parser->batch, field.content);
    marc_open_field(&parser->assembler, field.tag, whole.start)->flags |= FIELD_ITEM;
    marc_add_indicators(&parser->assembler, slice_head(indicators, INDICATORS_SIZE));
    for (const char *next = NULL; at < end && marc_has_room(&parser->assembler); at = next) {
        next = next_delimiter(at + 1, end);
        if (next - at > 1) {
            add_value(parser, (Slice){at + 1, 1}, slice_between(at, next),
                      slice_between(at + 2, next));
        }
    }
    marc_close_field(&parser->assembler, whole.end);
}

static void parse_record(Parser *parser, Slice text, bool converted) {
    Batch *batch = parser->batch;
    Frame *frame = &parser->frame;
    Span span = batch_span(batch, text);
    Record *record = marc_open_record(&parser->assembler, batch, span.start);
    frame_read(frame, text, !converted, &batch->arena);
    record->damaged = !frame->complete;
    if (frame->fault) {
        report(parser, RULE_MARC_STRUCTURE, frame->culprit, frame->fault);
    }
    parser->text = text;
    parser->coding = choose_coding(parser, text, converted);
    bool is_iso5426 = parser->coding == CODING_ISO5426;
    const char *lack = parser->coding == CODING_MARC8 || is_iso5426
                           ? marc8_start(&parser->decoder, is_iso5426)
                           : NULL;
    if (lack) {
        batch->failure = arena_format(&batch->arena, "it has text in %s, but %s",
                                      is_iso5426 ? "ISO 5426" : "MARC-8", lack);
        return;
    }
    parser->plain = slice_head(text, parser->coding == CODING_UTF8 ? text.size : 0);
    if (frame->fields.count > 0) {
        Slice leader = slice_head(text, MARC_LEADER_SIZE);
        marc_add(&parser->assembler, SLICE(MARC_LEADER_TAG), batch_span(batch, leader))->value =
            leader;
    }
    for (size_t i = 0; i < frame->fields.count && marc_has_room(&parser->assembler); i++) {
        FramedField field = frame->fields.items[i];
        if (marc_needs_field(&parser->assembler, field.tag, field.content)) {
            add_field(parser, field);
        }
    }
    marc_close_record(&parser->assembler, span.end);
}

static void parse(Batch *batch) {
    const Reader *reader = batch->parse_context;
    Parser parser = {.batch = batch};
    for (size_t i = 0; i < batch->record_starts.count && !batch->failure; i++) {
        uint64_t end = i + 1 < batch->record_starts.count ? batch->record_starts.items[i + 1]
                                                          : batch->start + batch->text.size;
        Slice text = batch_source(batch, (Span){batch->record_starts.items[i], end});
        parse_record(&parser, slice_head(text, frame_size(text, true)), reader->converted);
    }
    marc_assembler_free(&parser.assembler);
    marc8_free(&parser.decoder);
    LIST_FREE(&parser.frame.fields);
}

// Notes where the window's whole records start, and returns where the last one ends.
static size_t mark_records(const Input *input, Batch *batch) {
    // After a failure the last record stops for that reason, which is no fault in it.
    bool last = input->ended && !input->failure;
    Slice rest = input->window;
    for (;;) {
        slice_take_while(&rest, frame_is_padding);
        size_t start = input->window.size - rest.size;
        size_t size = frame_size(rest, last);
        if (size == 0) {
            return start;
        }
        LIST_PUSH(&batch->record_starts, input->offset + start);
        rest = slice_from(rest, size);
    }
}

static bool read_batch(void *iso2709_reader, Batch *batch) {
    Reader *reader = iso2709_reader;
    Input *input = reader->input;
    input_fill(input, BATCH_BYTES);
    size_t size = 0;
    while ((size = mark_records(input, batch)) == 0 && !input->ended) {
        input_extend(input);
    }
    batch->first_record_number = reader->records + 1;
    reader->records += batch->record_starts.count;
    batch->parse = parse;
    batch->parse_context = reader;
    input_hand_over(input, size, batch);
    return !input->ended;
}

// The first leader may be damaged, but then a directory must end and a field begin as they should.
static bool claims(Slice head, const char *path, Trust trust) {
    enum { ENTRY_DIGITS = 9 };
    (void)path;
    (void)trust;
    slice_take_while(&head, is_space);
    Slice data = slice_from(head, MARC_LEADER_SIZE);
    Slice directory = slice_take_while(&data, is_alphanumeric);
    Slice last_entry = slice_from(directory, directory.size - ENTRY_DIGITS);
    if (slice_at(data, 0) == FIELD_TERMINATOR) {
        return slice_all(last_entry, is_digit);
    }
    // A leader alone on its line is a listing of a record, not the record.
    return frame_starts(head) && directory.size > 0;
}

static void *open_reader(const Source *source) {
    Reader *reader = allocate(sizeof *reader);
    *reader = (Reader){source->input, source->input->encoding != NULL, 0};
    return reader;
}

const Syntax MARC_ISO2709_SYNTAX = {
    .name = "marc-iso2709",
    .claims = claims,
    .open = open_reader,
    .read = read_batch,
    .close = free,
    .binary = true,
};
