// The control file that biblatex writes for biber.
#include "base/utf8.h"
#include "manuscript/mentions.h"
#include "value/markup.h"

// Astronomers' keys have an ampersand: 2019A&amp;A...623A..72K.
static Slice without_entities(Arena *arena, Slice text) {
    if (slice_find_byte(text, '&') == NOT_FOUND) {
        return text;
    }
    Buffer plain = {0};
    while (text.size > 0) {
        char first = text.data[0];
        text = slice_from(text, 1);
        int32_t character = first == '&' ? entity_take(&text) : 0;
        if (character) {
            utf8_append(&plain, character);
        } else {
            buffer_add_byte(&plain, first);
        }
    }
    Slice key = arena_copy(arena, buffer_slice(&plain));
    buffer_free(&plain);
    return key;
}

static void mention_each(Scan *scan, MentionKind kind, Slice list) {
    while (list.size > 0) {
        Slice text = slice_trim(slice_split(&list, ','));
        if (slice_is(text, "*")) {
            scan->signs.cites_all = true;
        } else if (text.size > 0) {
            scan->take(scan->user,
                       &(Mention){kind, CERTAIN, text, without_entities(scan->arena, text), {0}});
        }
    }
}

// <bcf:citekey order="1">key</bcf:citekey>, or a set: <bcf:citekey type="set" members="a,b">.
void scan_bcf(Scan *scan, Slice text) {
    scan->signs.uses_biblatex = true;
    while (scan_skip_past(scan, &text, "<bcf:")) {
        Slice attributes = slice_split(&text, '>');
        Slice element = slice_take_while(&attributes, is_letter);
        Slice rest = text;
        if (slice_is(element, "datasource")) {
            mention_each(scan, MENTION_BIBLIOGRAPHY, slice_split(&rest, '<'));
        } else if (slice_is(element, "citekey")) {
            bool is_set = scan_skip_past(scan, &attributes, "members=\"");
            mention_each(scan, is_set ? MENTION_ENTRY : MENTION_CITATION, slice_split(&rest, '<'));
            if (is_set) {
                mention_each(scan, MENTION_CITATION, slice_split(&attributes, '"'));
            }
        }
    }
}
