#include "value/retype.h"

#include "base/utf8.h"
#include "value/markup.h"
#include "value/tex.h"

#include <utf8proc.h>

typedef struct {
    Buffer *out;
    size_t start;
    int32_t accent; // waits for its letter
} Typist;

static void add_character(Typist *typist, int32_t character) {
    Buffer *out = typist->out;
    if (character == 0xA0 || (character >= 0 && character < 0x80 && is_space((char)character))) {
        if (!typist->accent && out->size > typist->start && out->data[out->size - 1] != ' ') {
            buffer_add_byte(out, ' ');
        }
    } else if (typist->accent && character != UTF8_INVALID) {
        int32_t letter = character == 0x131 ? 'i' : character == 0x237 ? 'j' : character;
        int32_t parts[] = {letter, typist->accent};
        utf8proc_ssize_t count = utf8proc_normalize_utf32(parts, 2, UTF8PROC_COMPOSE);
        for (utf8proc_ssize_t i = 0; i < count; i++) {
            utf8_append(out, parts[i]);
        }
        typist->accent = 0;
    } else if (character != UTF8_INVALID && !utf8_is_hidden(character)) {
        utf8_append(out, character);
    }
}

static void take_command(Typist *typist, Slice *text) {
    Slice name = tex_take_command(text);
    bool is_word = is_letter(slice_at(name, 0));
    int32_t symbol = tex_symbol(name);
    if (tex_accent(name)) {
        typist->accent = tex_accent(name);
    } else if (symbol) {
        add_character(typist, symbol);
        if (is_word && symbol < 0x300) {
            slice_take_while(text, is_space);
        }
    } else if (tex_is_silent(name)) {
        return;
    } else if (!is_word) {
        add_character(typist, slice_is(name, "{") || slice_is(name, "}") ? name.data[0] : ' ');
    } else if (slice_at(*text, 0) != '{' || slice_at(*text, 1) == '}') {
        buffer_add(typist->out, name); // a logo or an operator, as \TeX and \log are
    }
}

static void take_tex(Typist *typist, Slice *text) {
    if (text->data[0] == '\\') {
        take_command(typist, text);
    } else if (slice_skip(text, "---")) {
        add_character(typist, 0x2014);
    } else if (slice_skip(text, "--")) {
        add_character(typist, 0x2013);
    } else if (slice_skip(text, "~")) {
        add_character(typist, ' ');
    } else if (!slice_skip(text, "{") && !slice_skip(text, "}") && !slice_skip(text, "$")) {
        add_character(typist, utf8_take(text));
    }
}

static bool take_markup(Typist *typist, Slice *text) {
    Slice rest = *text;
    Tag tag;
    int32_t character = slice_skip(&rest, "&") ? entity_take_layers(&rest) : 0;
    if (character) {
        add_character(typist, character);
    } else if (text->data[0] != '<' || !tag_take(&rest, &tag) || !tag_is_known(tag)) {
        return false;
    } else if (tag.is_empty) {
        add_character(typist, ' ');
    }
    *text = rest;
    return true;
}

void retype_as_plain(Slice text, bool is_tex, Buffer *out) {
    Typist typist = {out, out->size, 0};
    while (text.size > 0) {
        if (take_markup(&typist, &text)) {
            continue;
        }
        if (is_tex) {
            take_tex(&typist, &text);
        } else {
            add_character(&typist, utf8_take(&text));
        }
    }
    out->size -= out->size > typist.start && out->data[out->size - 1] == ' ';
}

void retype_as_tex(Slice text, bool is_tex, Buffer *out) {
    if (is_tex) {
        Typist typist = {out, out->size, 0};
        for (text = slice_trim(text); text.size > 0;) {
            add_character(&typist, utf8_take(&text));
        }
        return;
    }
    Buffer plain = {0};
    retype_as_plain(text, false, &plain);
    for (Slice rest = buffer_slice(&plain); rest.size > 0;) {
        tex_append_character(out, utf8_take(&rest));
    }
    buffer_free(&plain);
}
