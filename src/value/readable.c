#include "value/readable.h"

#include "base/utf8.h"
#include "value/markup.h"
#include "value/tex.h"

#include <utf8proc.h>

static bool is_opening(char c) {
    return c == '{' || is_space(c);
}

// `text` follows the accent's command.
static void take_accented(Slice *text, int32_t accent, Buffer *out) {
    slice_take_while(text, is_opening);
    slice_skip(text, "\\"); // of \i
    int32_t pair[] = {text->size > 0 ? utf8_take(text) : UTF8_INVALID, accent};
    if (pair[0] == UTF8_INVALID || pair[0] == '}') {
        return;
    }
    utf8proc_ssize_t count = utf8proc_normalize_utf32(pair, 2, UTF8PROC_COMPOSE);
    for (utf8proc_ssize_t i = 0; i < count; i++) {
        utf8_append(out, pair[i]);
    }
}

static void take_command(Slice *text, Buffer *out) {
    Slice name = tex_take_command(text);
    bool is_word = is_letter(slice_at(name, 0));
    if (tex_accent(name)) {
        take_accented(text, tex_accent(name), out);
    } else if (tex_symbol(name)) {
        utf8_append(out, tex_symbol(name));
        if (is_word) {
            slice_take_while(text, is_space);
        }
    } else if (tex_is_silent(name)) {
        return;
    } else if (!is_word) {
        buffer_add_byte(out, ' ');
    } else if (slice_at(*text, 0) != '{' || slice_at(*text, 1) == '}') {
        buffer_add(out, name);
    }
}

static bool take_tex(Slice *text, Buffer *out) {
    if (text->data[0] == '\\') {
        take_command(text, out);
        return true;
    }
    if (slice_skip(text, "~")) {
        buffer_add_byte(out, ' ');
        return true;
    }
    return slice_skip(text, "{") || slice_skip(text, "}") || slice_skip(text, "$");
}

static bool take_markup(Slice *text, Buffer *out) {
    Slice rest = *text;
    Tag tag;
    int32_t character = slice_skip(&rest, "&") ? entity_take_layers(&rest) : 0;
    if (character) {
        utf8_append(out, character);
    } else if (text->data[0] != '<' || !tag_take(&rest, &tag) || !tag_is_known(tag)) {
        return false;
    }
    *text = rest;
    return true;
}

void readable_text(Slice text, bool is_tex, Buffer *out) {
    while (text.size > 0) {
        if (!(is_tex && take_tex(&text, out)) && !take_markup(&text, out)) {
            buffer_add_byte(out, text.data[0]);
            text = slice_from(text, 1);
        }
    }
}
