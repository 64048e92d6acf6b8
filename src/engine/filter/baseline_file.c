#include "engine/filter/baseline_file.h"

#include "input/encoding.h"
#include "input/locate.h"
#include "model/fingerprint.h"
#include "parse/json/token.h"

#include <jansson.h>

enum { BASELINE_VERSION = 1 };

typedef struct {
    JsonCursor cursor;
    json_error_t fault; // owns the cursor's fault, if that is jansson's
    TakeBaselineLine *take;
    void *user;
    json_int_t version;
    bool has_findings;
    char *bad_entry; // waits, since a later version would explain it
} Reader;

// NULL on a fault.
static json_t *read_value(Reader *reader) {
    JsonCursor *cursor = &reader->cursor;
    size_t flags = JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES;
    json_t *value =
        json_loadb(cursor->at, (size_t)(cursor->end - cursor->at), flags, &reader->fault);
    cursor->at += reader->fault.position;
    cursor->fault = value ? NULL : reader->fault.text;
    return value;
}

// Returns NULL, or else what is wrong with it.
static const char *take_entry(Reader *reader, json_t *object) {
    BaselineLine line = {.record = "", .field = ""};
    json_int_t count = 0;
    if (json_unpack_ex(object, &reader->fault, JSON_STRICT, "{s:s, s?s, s:s, s?s, s:s, s:I}",
                       "path", &line.path, "record", &line.record, "rule", &line.rule, "field",
                       &line.field, "fingerprint", &line.fingerprint, "count", &count) != 0) {
        return reader->fault.text;
    }
    if (!fingerprint_is_valid(line.fingerprint)) {
        return "the fingerprint must be 16 lower-case hexadecimal digits";
    }
    if (count < 1) {
        return "the count must be 1 or more";
    }
    line.count = (size_t)count;
    reader->take(reader->user, &line);
    return NULL;
}

static void read_entries(Reader *reader) {
    reader->has_findings = true;
    bool more = !json_accept(&reader->cursor, ']');
    for (size_t number = 1; more; number++) {
        json_t *object = read_value(reader);
        const char *reason = object && !reader->bad_entry ? take_entry(reader, object) : NULL;
        if (reason) {
            reader->bad_entry = format_string("entry %zu: %s", number, reason);
        }
        more = object && json_more(&reader->cursor, ']');
        json_decref(object);
    }
}

static bool read_member(Reader *reader) {
    JsonString name;
    if (!json_read_name(&reader->cursor, &name)) {
        return false;
    }
    if (slice_is(name.raw, "findings") && json_accept(&reader->cursor, '[')) {
        read_entries(reader);
    } else {
        json_t *value = read_value(reader);
        reader->version =
            slice_is(name.raw, "version") ? json_integer_value(value) : reader->version;
        json_decref(value);
    }
    return !reader->cursor.fault;
}

static void read_document(Reader *reader) {
    JsonCursor *cursor = &reader->cursor;
    if (!json_accept(cursor, '{')) {
        json_fail(cursor, "expected \"{\"");
        return;
    }
    bool more = !json_accept(cursor, '}');
    while (more) {
        more = read_member(reader) && json_more(cursor, '}');
    }
    if (!cursor->fault && (json_peek(cursor) || cursor->at < cursor->end)) {
        json_fail(cursor, "expected the end of the file");
    }
}

static char *why_refused(const Reader *reader, const char *start) {
    if (reader->cursor.fault) {
        Position at =
            position_after((Position){1, 1}, slice_between(start, reader->cursor.at), '\0');
        return format_string("not a baseline: line %zu: %s", (size_t)at.line, reader->cursor.fault);
    }
    if (reader->version > BASELINE_VERSION) {
        return format_string("this baseline has version %" JSON_INTEGER_FORMAT
                             ", but this citevet reads version %d; upgrade citevet",
                             reader->version, BASELINE_VERSION);
    }
    if (reader->version < 1 || !reader->has_findings) {
        return copy_string(
            "not a baseline: it needs a \"version\" and a list of \"findings\"; make one with "
            "--write-baseline");
    }
    return reader->bad_entry ? copy_string(reader->bad_entry) : NULL;
}

char *baseline_parse(Slice text, TakeBaselineLine *take, void *user) {
    slice_skip(&text, UTF8_BYTE_ORDER_MARK);
    Reader reader = {.cursor = {text.data, slice_end(text), NULL}, .take = take, .user = user};
    read_document(&reader);
    char *reason = why_refused(&reader, text.data);
    free(reader.bad_entry);
    return reason;
}

void baseline_spell_start(Buffer *out) {
    buffer_format(out, "{\n  \"version\": %d,\n  \"findings\": [\n", BASELINE_VERSION);
}

void baseline_spell_line(Buffer *out, const BaselineLine *line, bool is_last) {
    json_t *object = json_pack("{s:s, s:s*, s:s, s:s*, s:s#, s:I}", "path", line->path, "record",
                               *line->record ? line->record : NULL, "rule", line->rule, "field",
                               *line->field ? line->field : NULL, "fingerprint", line->fingerprint,
                               FINGERPRINT_LENGTH, "count", (json_int_t)line->count);
    char *text = json_dumps(object, 0);
    if (!text) {
        out_of_memory();
    }
    buffer_format(out, "    %s%s\n", text, is_last ? "" : ",");
    free(text);
    json_decref(object);
}

void baseline_spell_end(Buffer *out) {
    buffer_add_string(out, "  ]\n}\n");
}
