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
} Reading;

static bool may_be_cut_off(const Reading *reading, const char *at) {
    return !reading->last && slice_end(reading->text) - at <= LONGEST_ESCAPE;
}

// `floor` is where the broken thing starts. The fault is shown at or after it.
static Finding *report_fault(const Reading *reading, const Record *record, const char *floor) {
    const JsonCursor *cursor = reading->cursor;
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
    Context context = {reading->parser->tree.batch, record};
    Span span = {json_offset(reading->parser, culprit.data),
                 json_offset(reading->parser, slice_end(culprit))};
    Finding *finding = report_span(&context, RULE_SYNTAX_ERROR, NULL, span, "%s", message);
    if (message == JSON_NEEDLESS_COMMA) {
        fix_source(&context, finding, FIX_SAFE, "Remove the comma", span, SLICE(""));
    } else if (message == JSON_MISSING_COMMA && is_line_end(cursor->at[1])) {
        fix_source(&context, finding, FIX_UNSAFE, "Add the comma", (Span){span.end, span.end},
                   SLICE(","));
    }
    reading->stream->recovering = reading->stream->has_faults = true;
    return finding;
}

// Notes the text from the cursor to `resume` as unread, unless it is only the punctuation that
// closes the broken value.
static void note_skipped(const Reading *reading, const Finding *finding, const char *resume) {
    Slice skipped =
        slice_between(reading->cursor->at < resume ? reading->cursor->at : resume, resume);
    Slice rest = slice_trim(skipped);
    while (rest.size > 0 && (is_space(rest.data[0]) || strchr(",]}", rest.data[0]))) {
        rest = slice_from(rest, 1);
    }
    bool is_closed =
        slice_find_byte(skipped, '}') != NOT_FOUND || slice_find_byte(skipped, ']') != NOT_FOUND;
    if (rest.size > 0 || !is_closed) {
        note_unread(reading->parser->tree.batch, finding,
                    (Span){json_offset(reading->parser, skipped.data),
                           json_offset(reading->parser, resume)});
    }
}

static Step enter(const Reading *reading, const FieldSpec *spec, char closer) {
    JsonStream *stream = reading->stream;
    if (stream->depth == MOST_NESTING) {
        reading->parser->refusal = PAST_NESTING_LIMIT;
        return STEP_FAULT;
    }
    if (stream->depth > 0) {
        stream->envelopes[stream->depth - 1].has_members = true;
    }
    stream->envelopes[stream->depth++] = (JsonEnvelope){spec, closer, false};
    reading->cursor->at++;
    return STEP_DONE;
}

static Step finish_member(const Reading *reading) {
    if (reading->stream->depth > 0) {
        reading->stream->envelopes[reading->stream->depth - 1].has_members = true;
    }
    json_report_repeats(reading->parser);
    return STEP_DONE;
}

static Record *read_record_within(const Reading *reading, const FieldSpec *spec, Slice text) {
    *reading->cursor = (JsonCursor){text.data, slice_end(text), NULL};
    reading->parser->repeats.count = 0;
    return json_read_record(reading->parser, spec);
}

static Step recover_record(const Reading *reading, const FieldSpec *spec, const char *start) {
    const char *end = slice_end(reading->text);
    reading->parser->refusal = NULL;
    if (may_be_cut_off(reading, reading->cursor->at)) {
        reading->stream->long_record =
            end - start > LONG_RECORD ? json_offset(reading->parser, start) + 1 : 0;
        return STEP_NEEDS_MORE;
    }
    const char *resume = json_record_end(reading->text, start);
    if (may_be_cut_off(reading, resume)) {
        return STEP_NEEDS_MORE;
    }
    // Read again up to there: a record that stops short must not take in its neighbour.
    Record *record = read_record_within(reading, spec, slice_between(start, resume));
    if (!reading->parser->refusal) {
        tree_keep(&reading->parser->tree, record);
        note_skipped(reading, report_fault(reading, record, start), resume);
    }
    *reading->cursor = (JsonCursor){resume, end, NULL};
    return finish_member(reading);
}

static bool has_known_field(const Record *record) {
    EACH_FIELD (field, record) {
        if (field_role(field) != ROLE_OTHER) {
            return true;
        }
    }
    return false;
}

// Lines of JSON Lines that each stop after a "[" or ":" read as one record that nests ever deeper.
static bool ran_into_next_line(const Reading *reading, const char *start) {
    bool is_first_in_line = start == reading->text.data || is_line_end(start[-1]);
    return reading->stream->depth == 0 && is_first_in_line &&
           json_record_end(reading->text, start) < reading->cursor->at;
}

static Step read_object(const Reading *reading, const FieldSpec *spec) {
    const char *start = reading->cursor->at;
    const char *end = slice_end(reading->text);
    // Fields take many times the room of their text, so a record that may be endless gets none yet.
    if (reading->stream->long_record == json_offset(reading->parser, start) + 1 && !reading->last &&
        json_end_by_brackets(start, end) == end) {
        return STEP_NEEDS_MORE;
    }
    Record *record = tree_step(spec) == TREE_RECORD
                         ? read_record_within(reading, spec, slice_between(start, end))
                         : NULL;
    if (!record || reading->parser->met_envelope) {
        *reading->cursor = (JsonCursor){start, end, NULL};
        reading->parser->repeats.count = 0;
        return enter(reading, spec, '}');
    }
    if (record->damaged) {
        bool is_refused = reading->parser->refusal && !ran_into_next_line(reading, start);
        return is_refused ? STEP_FAULT : recover_record(reading, spec, start);
    }
    if (has_known_field(record)) {
        tree_keep(&reading->parser->tree, record);
    }
    reading->stream->recovering = false;
    return finish_member(reading);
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

static Step read_value(const Reading *reading, const FieldSpec *spec) {
    char first = json_peek(reading->cursor);
    const char *start = reading->cursor->at;
    reading->parser->depth = reading->stream->depth;
    bool holds_records = spec && tree_leads_to_records(spec) && !spec_has(spec, TRAIT_ERROR);
    if (holds_records && (first == '[' || first == '{')) {
        return first == '[' ? enter(reading, spec, ']') : read_object(reading, spec);
    }
    if (!json_skip_value(reading->parser)) {
        return STEP_FAULT;
    }
    if (!reading->last && reading->cursor->at == reading->cursor->end) {
        return STEP_NEEDS_MORE; // a number may go on
    }
    Slice value = slice_between(start, reading->cursor->at);
    if (spec && reports_error(spec, value)) {
        Context context = {reading->parser->tree.batch, NULL};
        reading->parser->refusal = arena_format(
            &context.batch->arena, "the server reported an error: %s", shown(&context, value));
        return STEP_FAULT;
    }
    return finish_member(reading);
}

// Passes the comma before a member. A comma too many or too few between records is reported and
// read past, since it is plain what was meant.
static bool read_separator(const Reading *reading, const JsonEnvelope *envelope) {
    JsonCursor *cursor = reading->cursor;
    if (reading->stream->recovering) {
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
        cursor->at = cursor->at < reading->text.data ? reading->text.data : cursor->at;
        report_fault(reading, NULL, cursor->at);
        *cursor = (JsonCursor){value_end, cursor->end, NULL};
    }
    return false;
}

static Step step_in_envelope(const Reading *reading, const JsonEnvelope *envelope) {
    JsonCursor ahead = *reading->cursor;
    if (reading->stream->recovering) {
        json_accept(&ahead, ',');
    }
    if (json_accept(&ahead, envelope->closer)) {
        *reading->cursor = ahead;
        reading->stream->depth--;
        return STEP_DONE;
    }
    if (envelope->has_members && !read_separator(reading, envelope)) {
        return reading->cursor->fault ? STEP_FAULT : STEP_DONE;
    }
    if (envelope->closer == ']') {
        return read_value(reading, envelope->spec);
    }
    JsonString name;
    if (!json_read_name(reading->cursor, &name)) {
        return STEP_FAULT;
    }
    return read_value(reading, tree_member(&reading->parser->tree, envelope->spec, name.raw));
}

static Step step_at_top(const Reading *reading) {
    JsonCursor *cursor = reading->cursor;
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
    return read_value(reading, reading->parser->tree.batch->format->document);
}

static Step recover_envelope(const Reading *reading, const char *start) {
    JsonCursor *cursor = reading->cursor;
    const char *resume = json_next_document(slice_between(cursor->at, cursor->end));
    if (may_be_cut_off(reading, resume)) {
        return STEP_NEEDS_MORE;
    }
    const char *floor = start > reading->text.data ? start - 1 : start;
    note_skipped(reading, reading->stream->recovering ? NULL : report_fault(reading, NULL, floor),
                 resume);
    *cursor = (JsonCursor){resume, cursor->end, NULL};
    reading->stream->depth = 0;
    return STEP_DONE;
}

size_t json_stream_read(JsonStream *stream, Slice text, uint64_t offset, bool last, Batch *batch) {
    JsonParser *parser = &stream->parser;
    parser->cursor = (JsonCursor){text.data, slice_end(text), NULL};
    parser->text = text.data;
    parser->offset = offset;
    tree_begin(&parser->tree, batch);
    Reading reading = {stream, parser, &parser->cursor, text, last};
    for (;;) {
        const char *start = parser->cursor.at;
        parser->repeats.count = 0;
        if (stream->depth == 0 && json_peek(reading.cursor) == '\0' &&
            reading.cursor->at == reading.cursor->end) {
            return last ? text.size : (size_t)(start - text.data);
        }
        Step step = stream->depth
                        ? step_in_envelope(&reading, &stream->envelopes[stream->depth - 1])
                        : step_at_top(&reading);
        if (step == STEP_FAULT && !parser->refusal) {
            step = recover_envelope(&reading, start);
        }
        batch->failure = parser->refusal;
        if (step != STEP_DONE || parser->refusal) {
            return (size_t)(start - text.data);
        }
        stream->has_read_document |= stream->depth == 0;
    }
}

bool json_stream_is_among_items(const JsonStream *stream) {
    if (stream->depth == 0 || stream->has_read_document || stream->recovering) {
        return false;
    }
    const JsonEnvelope *list = &stream->envelopes[stream->depth - 1];
    return list->closer == ']' && list->has_members;
}

static bool is_in_same_place(const JsonStream *a, const JsonStream *b) {
    size_t i = 0;
    while (i < a->depth && a->envelopes[i].spec == b->envelopes[i].spec &&
           a->envelopes[i].closer == b->envelopes[i].closer) {
        i++;
    }
    return i == a->depth && i == b->depth;
}

bool json_stream_read_items(const JsonStream *stream, Batch *batch) {
    JsonStream own = {.depth = stream->depth};
    memcpy(own.envelopes, stream->envelopes, stream->depth * sizeof *own.envelopes);
    size_t size = json_stream_read(&own, batch->text, batch->start, false, batch);
    json_stream_free(&own);
    return size == batch->text.size && !batch->failure && !own.has_faults &&
           json_stream_is_among_items(&own) && is_in_same_place(stream, &own);
}

void json_stream_free(JsonStream *stream) {
    json_parser_free(&stream->parser);
}
