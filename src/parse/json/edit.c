// How an edit is spelt in JSON.
#include "base/utf8.h"
#include "parse/json/reader.h"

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

static bool escape(const Batch *batch, const Field *field, Span span, Slice text, Buffer *out) {
    (void)span;
    if ((field->flags & FIELD_BARE) || utf8_find_invalid(text) != NOT_FOUND) {
        return false;
    }
    // A value that spells its accents as escapes goes on doing so.
    bool ascii_only = slice_find(batch_source(batch, field->span), "\\u") != NOT_FOUND;
    while (text.size > 0) {
        append_escaped(out, utf8_take(&text), ascii_only);
    }
    return true;
}

// Takes the comma before the field where there is one, else the one after it. The edits for two
// neighbours then either overlap, and are made one at a time, or leave the commas right.
static bool removal(const Batch *batch, const Field *field, Span *span) {
    Slice before = slice_head(batch->text, field->whole.start - batch->start);
    while (is_space(slice_last(before))) {
        before.size--;
    }
    Slice after = slice_from(batch->text, field->whole.end - batch->start);
    slice_take_while(&after, is_space);
    *span = field->whole;
    if (slice_last(before) == ',') {
        span->start = batch->start + before.size - 1;
    } else if (slice_skip(&after, ",")) {
        slice_take_while(&after, is_space);
        span->end = batch_span(batch, after).start;
    }
    return true;
}

const Editing JSON_EDITING = {escape, removal};
