#include "parse/json/stream.h"

#include "base/utf8.h"
#include "input/encoding.h"
#include "parse/json/recover.h"

// A token that is cut off by the end of the text fails no further from it than this.
enum { LONGEST_ESCAPE = 12 };

enum { LONG_RECORD = 1 << 20 };

typedef enum { STEP_DONE, STEP_FAULT, STEP_NEEDS_MORE } Step;

typedef struct {
    JsonStream *stream;
    JsonParser *parser;
    JsonCursor *cursor;
    Slice text;
    bool last;
} Walk;

static bool may_be_cut_off(const Walk *walk, const char *at) {
    return !walk->last && slice_end(walk->text) - at <= LONGEST_ESCAPE;
}

// `floor` is where the broken thing starts. The fault is shown at or after it.
static Finding *report_fault(const Walk *walk, const Record *record, const char *floor) {
    const JsonCursor *cursor = walk->cursor;
    Slice rest = slice_between(cursor->at, cursor->end);
    Slice culprit = utf8_head(rest, 1);
    const char *message = cursor->fault;
    if (rest.size == 0) {
        message = record ? "the record stops before its closing \"}\""
                         : "the text stops before the JSON is complete";
    }
    if (rest.size == 0 || is_line_end(rest.data[0])) {
        Slice before = slice_trim(slice_between(floor, cursor->at));
        culprit = slice_from(before, before.size - (before.size > 0));
    }
    Context context = {walk->parser->batch, record};
    Span span = {json_offset(walk->parser, culprit.data),
                 json_offset(walk->parser, slice_end(culprit))};
    Finding *finding = report_span(&context, RULE_SYNTAX_ERROR, NULL, span, "%s", message);
    if (message == JSON_NEEDLESS_COMMA) {
        fix_source(&context, finding, FIX_SAFE, "Remove the comma", span, SLICE(""));
    } else if (message == JSON_MISSING_COMMA && is_line_end(cursor->at[1])) {
        fix_source(&context, finding, FIX_UNSAFE, "Add the comma", (Span){span.end, span.end},
                   SLICE(","));
    }
    walk->stream->recovering = true;
    return finding;
}

// Notes the text from the cursor to `resume` as unread, unless it is only the punctuation that
// closes the broken value.
static void note_skipped(const Walk *walk, const Finding *finding, const char *resume) {
    Slice skipped = slice_between(walk->cursor->at < resume ? walk->cursor->at : resume, resume);
    Slice rest = slice_trim(skipped);
    while (rest.size > 0 && (is_space(rest.data[0]) || strchr(",]}", rest.data[0]))) {
        rest = slice_from(rest, 1);
    }
    bool is_closed =
        slice_find_byte(skipped, '}') != NOT_FOUND || slice_find_byte(skipped, ']') != NOT_FOUND;
    if (rest.size > 0 || !is_closed) {
        note_unread(
            walk->parser->batch, finding,
            (Span){json_offset(walk->parser, skipped.data), json_offset(walk->parser, resume)});
    }
}

static Step enter(const Walk *walk, const FieldSpec *spec, char closer) {
    JsonStream *stream = walk->stream;
    if (stream->depth == MOST_NESTING) {
        walk->parser->refusal = PAST_NESTING_LIMIT;
        return STEP_FAULT;
    }
    if (stream->depth > 0) {
        stream->envelopes[stream->depth - 1].has_members = true;
    }
    stream->envelopes[stream->depth++] = (JsonEnvelope){spec, closer, false};
    walk->cursor->at++;
    return STEP_DONE;
}

static Step finish_member(const Walk *walk) {
    if (walk->stream->depth > 0) {
        walk->stream->envelopes[walk->stream->depth - 1].has_members = true;
    }
    json_report_repeats(walk->parser);
    return STEP_DONE;
}

static Record *read_record_within(const Walk *walk, const FieldSpec *spec, Slice text) {
    *walk->cursor = (JsonCursor){text.data, slice_end(text), NULL};
    walk->parser->repeats.count = 0;
    return json_read_record(walk->parser, spec);
}

static Step recover_record(const Walk *walk, const FieldSpec *spec, const char *start) {
    const char *end = slice_end(walk->text);
    if (may_be_cut_off(walk, walk->cursor->at)) {
        walk->stream->long_record =
            end - start > LONG_RECORD ? json_offset(walk->parser, start) + 1 : 0;
        return STEP_NEEDS_MORE;
    }
    const char *resume = json_record_end(walk->text, start);
    if (may_be_cut_off(walk, resume)) {
        return STEP_NEEDS_MORE;
    }
    // Read again up to there: a record that stops short must not take in its neighbour.
    Record *record = read_record_within(walk, spec, slice_between(start, resume));
    if (!walk->parser->refusal) {
        LIST_PUSH(&walk->parser->batch->records, record);
        note_skipped(walk, report_fault(walk, record, start), resume);
    }
    *walk->cursor = (JsonCursor){resume, end, NULL};
    return finish_member(walk);
}

static bool has_known_field(const Record *record) {
    EACH_FIELD (field, record) {
        if (field_role(field) != ROLE_OTHER) {
            return true;
        }
    }
    return false;
}

static Step read_object(const Walk *walk, const FieldSpec *spec) {
    const char *start = walk->cursor->at;
    const char *end = slice_end(walk->text);
    // Fields take many times the room of their text, so a record that may be endless gets none yet.
    if (walk->stream->long_record == json_offset(walk->parser, start) + 1 && !walk->last &&
        json_end_by_brackets(start, end) == end) {
        return STEP_NEEDS_MORE;
    }
    Record *record = spec->role == ROLE_RECORD
                         ? read_record_within(walk, spec, slice_between(start, end))
                         : NULL;
    if (!record || walk->parser->met_envelope) {
        *walk->cursor = (JsonCursor){start, end, NULL};
        walk->parser->repeats.count = 0;
        return enter(walk, spec, '}');
    }
    if (record->damaged) {
        return walk->parser->refusal ? STEP_FAULT : recover_record(walk, spec, start);
    }
    if (has_known_field(record)) {
        LIST_PUSH(&walk->parser->batch->records, record);
    }
    walk->stream->recovering = false;
    return finish_member(walk);
}

static bool reports_error(const FieldSpec *spec, Slice value) {
    Slice word = slice_part(value, 1, value.size - 1);
    for (const FieldCase *choice = spec->cases; choice && choice->value; choice++) {
        if (slice_is(word, choice->value)) {
            return spec_has(choice->spec, TRAIT_ERROR);
        }
    }
    return spec_has(spec, TRAIT_ERROR) && !slice_is(value, "[]") && !slice_is(value, "null");
}

static Step read_value(const Walk *walk, const FieldSpec *spec) {
    char first = json_peek(walk->cursor);
    const char *start = walk->cursor->at;
    walk->parser->depth = walk->stream->depth;
    bool holds_records = spec && (spec->role == ROLE_RECORD || spec_has(spec, TRAIT_ENVELOPE)) &&
                         !spec_has(spec, TRAIT_ERROR);
    if (holds_records && (first == '[' || first == '{')) {
        return first == '[' ? enter(walk, spec, ']') : read_object(walk, spec);
    }
    if (!json_skip_value(walk->parser)) {
        return STEP_FAULT;
    }
    if (!walk->last && walk->cursor->at == walk->cursor->end) {
        return STEP_NEEDS_MORE; // a number may go on
    }
    Slice value = slice_between(start, walk->cursor->at);
    if (spec && reports_error(spec, value)) {
        Context context = {walk->parser->batch, NULL};
        walk->parser->refusal = arena_format(
            &context.batch->arena, "the server reported an error: %s", shown(&context, value));
        return STEP_FAULT;
    }
    return finish_member(walk);
}

// Passes the comma before a member. A comma too many or too few between records is reported and
// read past, since it is plain what was meant.
static bool read_separator(const Walk *walk, const JsonEnvelope *envelope) {
    JsonCursor *cursor = walk->cursor;
    if (walk->stream->recovering) {
        json_accept(cursor, ',');
        return true;
    }
    const char *value_end = cursor->at;
    if (json_more(cursor, envelope->closer)) {
        return true;
    }
    bool plain = cursor->fault == JSON_NEEDLESS_COMMA || cursor->fault == JSON_MISSING_COMMA;
    if (plain) {
        // The value before the comma may be in an earlier batch.
        cursor->at = cursor->at < walk->text.data ? walk->text.data : cursor->at;
        report_fault(walk, NULL, cursor->at);
        *cursor = (JsonCursor){value_end, cursor->end, NULL};
    }
    return false;
}

static Step step_in_envelope(const Walk *walk, const JsonEnvelope *envelope) {
    JsonCursor ahead = *walk->cursor;
    if (walk->stream->recovering) {
        json_accept(&ahead, ',');
    }
    if (json_accept(&ahead, envelope->closer)) {
        *walk->cursor = ahead;
        walk->stream->depth--;
        return STEP_DONE;
    }
    if (envelope->has_members && !read_separator(walk, envelope)) {
        return walk->cursor->fault ? STEP_FAULT : STEP_DONE;
    }
    if (envelope->closer == ']') {
        return read_value(walk, envelope->spec);
    }
    JsonString name;
    if (!json_read_name(walk->cursor, &name)) {
        return STEP_FAULT;
    }
    return read_value(walk, spec_member(envelope->spec, name.raw, false));
}

static Step step_at_top(const Walk *walk) {
    JsonCursor *cursor = walk->cursor;
    char first = json_peek(cursor);
    Slice rest = slice_between(cursor->at, cursor->end);
    if (slice_skip(&rest, UTF8_BYTE_ORDER_MARK)) { // where two files were joined
        cursor->at = rest.data;
        return STEP_DONE;
    }
    if (first != '{' && first != '[') {
        json_fail(cursor, "expected a JSON object or array");
        return STEP_FAULT;
    }
    return read_value(walk, walk->parser->batch->format->document);
}

static Step recover_envelope(const Walk *walk, const char *start) {
    JsonCursor *cursor = walk->cursor;
    const char *resume = json_next_document(slice_between(cursor->at, cursor->end));
    if (may_be_cut_off(walk, resume)) {
        return STEP_NEEDS_MORE;
    }
    const char *floor = start > walk->text.data ? start - 1 : start;
    note_skipped(walk, walk->stream->recovering ? NULL : report_fault(walk, NULL, floor), resume);
    *cursor = (JsonCursor){resume, cursor->end, NULL};
    walk->stream->depth = 0;
    return STEP_DONE;
}

size_t json_stream_read(JsonStream *stream, Slice text, uint64_t offset, bool last, Batch *batch) {
    JsonParser *parser = &stream->parser;
    parser->cursor = (JsonCursor){text.data, slice_end(text), NULL};
    parser->text = text.data;
    parser->offset = offset;
    parser->batch = batch;
    Walk walk = {stream, parser, &parser->cursor, text, last};
    for (;;) {
        const char *start = parser->cursor.at;
        parser->repeats.count = 0;
        if (stream->depth == 0 && json_peek(walk.cursor) == '\0' &&
            walk.cursor->at == walk.cursor->end) {
            return last ? text.size : (size_t)(start - text.data);
        }
        Step step = stream->depth ? step_in_envelope(&walk, &stream->envelopes[stream->depth - 1])
                                  : step_at_top(&walk);
        if (step == STEP_FAULT && !parser->refusal) {
            step = recover_envelope(&walk, start);
        }
        batch->failure = parser->refusal;
        if (step != STEP_DONE || parser->refusal) {
            return (size_t)(start - text.data);
        }
        stream->has_read_document |= stream->depth == 0;
    }
}

void json_stream_free(JsonStream *stream) {
    json_parser_free(&stream->parser);
}
