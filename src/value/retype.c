#include "value/retype.h"

#include "base/utf8.h"
#include "value/readable.h"
#include "value/tex.h"

enum { NO_BREAK_SPACE = 0xA0, EN_DASH = 0x2013, EM_DASH = 0x2014 };

static int32_t take_character(Slice *text, bool has_tex_dashes) {
    return has_tex_dashes && slice_skip(text, "---")  ? EM_DASH
           : has_tex_dashes && slice_skip(text, "--") ? EN_DASH
                                                      : utf8_take(text);
}

static void append_on_one_line(Slice text, bool has_tex_dashes, Buffer *out) {
    size_t start = out->size;
    bool is_space_due = false;
    while (text.size > 0) {
        bool is_blank = is_space(text.data[0]);
        int32_t character = take_character(&text, has_tex_dashes);
        if (is_blank || character == NO_BREAK_SPACE) {
            is_space_due = out->size > start;
        } else if (character != UTF8_INVALID && !utf8_is_hidden(character)) {
            buffer_add_string(out, is_space_due ? " " : "");
            utf8_append(out, character);
            is_space_due = false;
        }
    }
}

void retype_as_plain(Slice text, bool is_tex, Buffer *out) {
    Buffer readable = {0};
    readable_text(text, is_tex, &readable);
    append_on_one_line(buffer_slice(&readable), is_tex, out);
    buffer_free(&readable);
}

void retype_as_tex(Slice text, bool is_tex, Buffer *out) {
    if (is_tex) {
        append_on_one_line(text, false, out);
        return;
    }
    Buffer plain = {0};
    retype_as_plain(text, false, &plain);
    for (Slice rest = buffer_slice(&plain); rest.size > 0;) {
        tex_append_character(out, utf8_take(&rest));
    }
    buffer_free(&plain);
}
