// How an edit is spelt in JSON.
#include "parse/json/edit.h"

#include "base/utf8.h"
#include "parse/json/reader.h"
#include "parse/surroundings.h"

static void append_escaped(Buffer *out, int32_t character, bool ascii_only) {
    if (character == '"' || character == '\\') {
        buffer_format(out, "\\%c", (char)character);
    } else if (ascii_only && character > 0xFFFF) {
        unsigned beyond = (unsigned)character - 0x10000;
        buffer_format(out, "\\u%04x\\u%04x", 0xD800 + (beyond >> 10), 0xDC00 + (beyond & 0x3FF));
    } else if (character < ' ' || (ascii_only && character >= 0x80)) {
        buffer_format(out, "\\u%04x", (unsigned)character);
    } else {
        utf8_append(out, character);
    }
}

// A text that spells its accents as escapes goes on doing so.
static bool append_like(Slice source, Slice text, Buffer *out) {
    bool is_valid = utf8_find_invalid(text) == NOT_FOUND;
    bool ascii_only = slice_find(source, "\\u") != NOT_FOUND;
    while (is_valid && text.size > 0) {
        append_escaped(out, utf8_take(&text), ascii_only);
    }
    return is_valid;
}

bool json_escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    (void)span;
    return !(field->flags & FIELD_BARE) && append_like(batch_source(batch, field->span), text, out);
}

// Takes the comma before a member or item where there is one, else the one after it. The edits for
// two neighbours then either overlap, and are made one at a time, or leave the commas right.
static bool take_comma(const Batch *batch, Span *span) {
    Slice before = without_trailing_space(text_before(batch, span->start));
    Slice after = without_leading_space(text_after(batch, span->end));
    if (slice_last(before) == ',') {
        span->start = batch->start + before.size - 1;
    } else if (slice_skip(&after, ",")) {
        span->end = batch_span(batch, without_leading_space(after)).start;
    } else {
        return false;
    }
    return true;
}

bool json_removal(const Batch *batch, const Field *field, Span *span) {
    *span = field->whole;
    take_comma(batch, span);
    return true;
}

// A record is an item of an array, or one of several objects in a row. The batch may hold too
// little of what is around it to tell which, and a record that is a member's value must stay.
bool json_record_removal(const Batch *batch, const Record *record, Span *span) {
    char before = slice_last(without_trailing_space(text_before(batch, record->span.start)));
    char after = slice_at(without_leading_space(text_after(batch, record->span.end)), 0);
    *span = record->span;
    if (before == '}' || after == '{') {
        *span = with_own_lines(batch, record->span);
        return true;
    }
    bool is_item = before == '[' || before == ',';
    return is_item && (take_comma(batch, span) || after == ']');
}

// A member whose value is an empty list makes no field.
static bool has_empty_list(Slice object, Slice name, Buffer *scratch) {
    buffer_format(scratch, "\"%.*s\"", SLICE_PRINTF(name));
    for (size_t at; (at = slice_find(object, buffer_string(scratch))) != NOT_FOUND;) {
        object = without_leading_space(slice_from(object, at + scratch->size));
        object = without_leading_space(slice_from(object, 1));
        if (slice_starts(object, "[") &&
            slice_starts(without_leading_space(slice_from(object, 1)), "]")) {
            return true;
        }
    }
    return false;
}

static bool is_colon_or_blank(char c) {
    return c == ':' || c == ' ';
}

// The path is the member's name, after "reference/" in a cited work. The qualifier "list" puts the
// value in an array.
static bool insertion(const Batch *batch, const Record *record, const NewField *field, uint64_t *at,
                      Buffer *out) {
    Slice name = field->path;
    Slice object = batch_source(batch, record->span);
    Slice members = without_leading_space(slice_from(object, 1));
    if (record->role != (slice_skip(&name, "reference/") ? ROLE_REFERENCE : ROLE_RECORD) ||
        !slice_starts(members, "\"") || (field->leaving && record->field_count == 1) ||
        has_empty_list(object, name, out)) {
        return false;
    }
    Slice lead = space_before(batch, batch_span(batch, members).start);
    slice_split(&members, '"');
    slice_split(&members, '"');
    Slice colon = slice_take_while(&members, is_colon_or_blank);
    if (lead.size == 0 && slice_last(colon) == ' ') {
        lead = SLICE(" ");
    }
    bool is_list = slice_is(field->qualifier, "list");
    *at = batch_span(batch, without_trailing_space(slice_head(object, object.size - 1))).end;
    out->size = 0;
    buffer_format(out, ",%.*s\"%.*s\"%.*s%s\"", SLICE_PRINTF(lead), SLICE_PRINTF(name),
                  SLICE_PRINTF(colon), is_list ? "[" : "");
    bool possible = append_like(object, field->value, out);
    buffer_add_string(out, is_list ? "\"]" : "\"");
    return possible && slice_find_byte(colon, ':') != NOT_FOUND;
}

const Editing JSON_EDITING = {json_escape, json_removal, insertion, json_record_removal};
