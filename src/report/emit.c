#include "report/emit.h"

#include "base/scan.h"
#include "base/utf8.h"

static void emit_escape(Buffer *out, int32_t character) {
    static const char *const SHORT_FORMS[] = {
        ['\t'] = "\\t", ['\n'] = "\\n", ['\r'] = "\\r", ['"'] = "\\\"", ['\\'] = "\\\\"};
    unsigned code = character == UTF8_INVALID ? 0xFFFD : (unsigned)character;
    if (code < COUNT(SHORT_FORMS) && SHORT_FORMS[code]) {
        buffer_add_string(out, SHORT_FORMS[code]);
    } else if (code <= 0xFFFF) {
        buffer_format(out, "\\u%04x", code);
    } else {
        code -= 0x10000;
        buffer_format(out, "\\u%04x\\u%04x", 0xD800 + (code >> 10), 0xDC00 + (code & 0x3FF));
    }
}

// `text` holds no ASCII character that needs an escape.
static void emit_run(Buffer *out, Slice text) {
    const char *end = slice_end(text);
    const char *plain = text.data;
    for (const char *at = plain; (at = scan_to_non_ascii(at, end)) < end;) {
        Slice rest = slice_between(at, end);
        int32_t character = utf8_take(&rest);
        if (utf8_is_hidden(character)) {
            buffer_add(out, slice_between(plain, at));
            emit_escape(out, character);
            plain = rest.data;
        }
        at = rest.data;
    }
    buffer_add(out, slice_between(plain, end));
}

void emit_quoted(Buffer *out, Slice text) {
    const char *end = slice_end(text);
    buffer_add_byte(out, '"');
    for (const char *at = text.data; at < end;) {
        const char *stop = scan_to_control(at, end, '"', '\\', 0x7F);
        emit_run(out, slice_between(at, stop));
        if (stop < end) {
            emit_escape(out, *stop++);
        }
        at = stop;
    }
    buffer_add_byte(out, '"');
}

bool emit_can_spell(const Fix *fix) {
    for (const Edit *edit = fix->edits; edit; edit = edit->next) {
        if (utf8_find_invalid(edit->text) != NOT_FOUND) {
            return false;
        }
    }
    return true;
}
