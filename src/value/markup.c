#include "value/markup.h"

#include "base/memory.h"

#include <libxml/HTMLparser.h>
#include <utf8proc.h>

enum { LONGEST_ENTITY = 10, LONGEST_TAG = 400 };

static const struct {
    const char *name;
    const char *in_tex;
} ELEMENTS[] = {
    {"i", "textit"},
    {"italic", "textit"},
    {"em", "emph"},
    {"b", "textbf"},
    {"bold", "textbf"},
    {"strong", "textbf"},
    {"sc", "textsc"},
    {"scp", "textsc"},
    {"sup", "textsuperscript"},
    {"tt", "texttt"},
    {"u", "underline"},
    {"sub", "textsubscript"},
    {"code", "texttt"},
    {"inf", "textsubscript"},
    {"a", NULL},
    {"br", NULL},
    {"p", NULL},
    {"div", NULL},
    {"span", NULL},
    {"font", NULL},
    {"title", NULL},
    {"math", NULL},
    {"mrow", NULL},
    {"mi", NULL},
    {"mn", NULL},
    {"mo", NULL},
    {"mtext", NULL},
    {"msub", NULL},
    {"msup", NULL},
    {"msubsup", NULL},
    {"formula", NULL},
    {"tex", NULL},
    {"inline-formula", NULL},
    {"tex-math", NULL},
    {"img", NULL},
};

static int32_t numbered_character(Slice digits) {
    int32_t base = slice_skip(&digits, "x") ? 16 : 10;
    int32_t character = 0;
    for (size_t i = 0; i < digits.size; i++) {
        int digit = hex_value(digits.data[i]);
        if (digit < 0 || digit >= base || character > 0x10FFFF) {
            return 0;
        }
        character = character * base + digit;
    }
    return utf8proc_codepoint_valid(character) ? character : 0;
}

static int32_t named_character(Slice name) {
    char text[LONGEST_ENTITY + 1] = {0};
    memcpy(text, name.data, name.size);
    const htmlEntityDesc *entity = htmlEntityLookup((const xmlChar *)text);
    if (!entity) {
        // A title that is put into capitals takes its entities along: &Amp;
        for (size_t i = 0; i < name.size; i++) {
            text[i] = to_lower(text[i]);
        }
        entity = name.size > 2 ? htmlEntityLookup((const xmlChar *)text) : NULL;
    }
    return entity ? (int32_t)entity->value : 0;
}

int32_t entity_take(Slice *text) {
    Slice rest = *text;
    bool is_numbered = slice_skip(&rest, "#");
    Slice name = slice_take_while(&rest, is_alphanumeric);
    if (name.size == 0 || name.size > LONGEST_ENTITY || !slice_skip(&rest, ";")) {
        return 0;
    }
    int32_t character = is_numbered ? numbered_character(name) : named_character(name);
    if (character) {
        *text = rest;
    }
    return character;
}

int32_t entity_take_layers(Slice *text) {
    int32_t character = entity_take(text);
    for (int32_t inner; character == '&' && (inner = entity_take(text));) {
        character = inner;
    }
    return character;
}

static bool is_name_part(char c) {
    return is_alphanumeric(c) || c == '-';
}

static bool is_inside_tag(char c) {
    return c != '<' && c != '>';
}

bool tag_take(Slice *text, Tag *tag) {
    Slice rest = slice_part(*text, 1, LONGEST_TAG);
    tag->closes = slice_skip(&rest, "/");
    tag->name = slice_take_while(&rest, is_name_part);
    if (slice_skip(&rest, ":")) {
        tag->name = slice_take_while(&rest, is_name_part);
    }
    Slice attributes = slice_take_while(&rest, is_inside_tag);
    if (!is_letter(slice_at(tag->name, 0)) || !slice_skip(&rest, ">")) {
        return false;
    }
    tag->is_empty = slice_last(attributes) == '/' || slice_is_folded(tag->name, "br");
    attributes.size -= slice_last(attributes) == '/';
    tag->has_attributes = slice_trim(attributes).size > 0;
    if (tag->has_attributes &&
        (!is_space(attributes.data[0]) || slice_find(attributes, "=\"") == NOT_FOUND)) {
        return false;
    }
    *text = slice_between(rest.data, slice_end(*text));
    return true;
}

static size_t element_index(Tag tag) {
    for (size_t i = 0; i < COUNT(ELEMENTS); i++) {
        if (slice_is_folded(tag.name, ELEMENTS[i].name)) {
            return i;
        }
    }
    return NOT_FOUND;
}

bool tag_is_known(Tag tag) {
    return element_index(tag) != NOT_FOUND;
}

const char *tag_in_tex(Tag tag) {
    size_t index = element_index(tag);
    return index == NOT_FOUND ? NULL : ELEMENTS[index].in_tex;
}
