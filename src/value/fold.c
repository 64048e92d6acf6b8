#include "value/fold.h"

#include "base/scan.h"
#include "base/utf8.h"
#include "value/markup.h"
#include "value/tex.h"

#include <utf8proc.h>

// What each byte folds to. A space parts words, a dot vanishes, and NUL needs a closer look.
// clang-format off
static const char PLAIN_FOLDS[256] =
    "                                "
    "      \0         0123456789  \0   "
    " abcdefghijklmnopqrstuvwxyz     "
    " abcdefghijklmnopqrstuvwxyz     ";
static const char TEX_FOLDS[256] =
    "                                "
    "    . \0         0123456789  \0   "
    " abcdefghijklmnopqrstuvwxyz \0 .."
    " abcdefghijklmnopqrstuvwxyz. .  ";
// clang-format on

// Letters that Unicode does not take apart.
static const struct {
    int32_t letter;
    const char *plain;
} SPELLINGS[] = {
    {0xE6, "ae"}, {0xF0, "d"},  {0xF8, "o"},   {0xFE, "th"}, {0x111, "d"},
    {0x131, "i"}, {0x142, "l"}, {0x153, "oe"}, {0x237, "j"}, {0x2BC, " "},
};

typedef struct {
    Buffer *out;
    bool parts_words;
    bool in_word; // and so a space is due before the next one
} Folder;

static ALWAYS_INLINE void take_bytes(Folder *folder, Slice *text, const char folds[static 256],
                                     bool parts_words) {
    char *to = buffer_reserve(folder->out, text->size);
    bool in_word = parts_words && folder->in_word;
    const char *at = text->data;
    for (const char *end = slice_end(*text); at < end; at++) {
        // Nothing grows, so `to` has as much room as there is text left.
        if (end - at > BLOCK_SIZE) {
            size_t size = scan_copy_word(at, to);
            at += size;
            to += size;
            in_word |= parts_words & (size > 0);
        }
        char folded = folds[(unsigned char)*at];
        if (folded == '\0') {
            break;
        }
        // Without a branch: where words end cannot be predicted.
        bool is_kept = folded >= '0';
        *to = folded;
        to += is_kept | ((folded == ' ') & in_word);
        in_word = parts_words & (is_kept | ((folded == '.') & in_word));
    }
    folder->in_word = in_word;
    folder->out->size = (size_t)(to - folder->out->data);
    *text = slice_between(at, slice_end(*text));
}

// Folds bytes until one needs a closer look. Nearly all text takes this path alone, so the loop is
// compiled once for each kind of folding.
static void take_simple_bytes(Folder *folder, Slice *text, const char folds[static 256]) {
    if (folder->parts_words) {
        take_bytes(folder, text, folds, true);
    } else {
        take_bytes(folder, text, folds, false);
    }
}

static void add_ascii(Folder *folder, Slice text) {
    take_simple_bytes(folder, &text, PLAIN_FOLDS);
}

static void add_decomposed(Folder *folder, int32_t character) {
    // The marks of other scripts, such as Devanagari's vowels, tell words apart and so are kept.
    if (character >= 0x300 && character <= 0x36F) {
        return;
    }
    for (size_t i = 0; i < COUNT(SPELLINGS); i++) {
        if (SPELLINGS[i].letter == character) {
            add_ascii(folder, slice_of(SPELLINGS[i].plain));
            return;
        }
    }
    utf8proc_category_t category = utf8proc_category(character);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO) {
        utf8_append(folder->out, character);
        folder->in_word = folder->parts_words;
    } else {
        add_ascii(folder, SLICE(" "));
    }
}

static void add_character(Folder *folder, int32_t character) {
    int32_t parts[18]; // the longest decomposition in Unicode
    if (character == UTF8_INVALID) {
        return;
    }
    // The trade mark sign would decompose into letters that join the word before it.
    utf8proc_ssize_t count = utf8proc_decompose_char(
        character == 0x2122 ? ' ' : character, parts, COUNT(parts),
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, NULL);
    for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT(parts); i++) {
        add_decomposed(folder, parts[i]);
    }
}

// `text` follows an ampersand.
static void take_entity(Folder *folder, Slice *text) {
    int32_t character = entity_take_layers(text);
    if (character && character != '&') {
        add_character(folder, character);
    } else {
        add_ascii(folder, folder->parts_words ? SLICE(" ") : SLICE("and"));
    }
}

static void take_command(Folder *folder, Slice *text) {
    Slice name = tex_take_command(text);
    bool is_word = is_letter(slice_at(name, 0));
    bool is_accent = tex_accent(name) != 0;
    int32_t symbol = is_accent ? 0 : tex_symbol(name);
    if (is_accent || (symbol && is_word && symbol < 0x300)) {
        slice_take_while(text, is_space);
    }
    if (symbol == '&') {
        take_entity(folder, text);
    } else if (symbol) {
        add_character(folder, symbol);
    } else if (is_accent || tex_is_silent(name)) {
        return;
    } else if (!is_word) {
        add_ascii(folder, SLICE(" "));
    } else if (slice_at(*text, 0) != '{' || slice_at(*text, 1) == '}') {
        // With no argument, it is most likely a logo that prints its own name, as \TeX does.
        add_ascii(folder, slice_starts(name, "text") ? SLICE(" ") : name);
    } else if (slice_starts(name, "noop") || slice_is(name, "href")) {
        tex_take_group(text);
    }
}

static void take_special(Folder *folder, Slice *text) {
    Slice rest = *text;
    Tag tag;
    if (text->data[0] == '\\') {
        take_command(folder, text);
    } else if (slice_skip(text, "&")) {
        take_entity(folder, text);
    } else if (text->data[0] == '<' && tag_take(&rest, &tag) && tag_is_known(tag)) {
        *text = rest;
        add_ascii(folder, tag.is_empty ? SLICE(" ") : SLICE(""));
    } else {
        add_character(folder, utf8_take(text));
    }
}

static void fold(Folder *folder, Slice text, bool is_tex) {
    while (text.size > 0) {
        take_simple_bytes(folder, &text, is_tex ? TEX_FOLDS : PLAIN_FOLDS);
        if (text.size > 0) {
            take_special(folder, &text);
        }
    }
}

void fold_text(Slice text, bool is_tex, Buffer *out) {
    Folder folder = {.out = out, .parts_words = true};
    size_t start = out->size;
    fold(&folder, text, is_tex);
    if (!folder.in_word && out->size > start) {
        out->size--;
    }
}

void fold_letters(Slice text, bool is_tex, Buffer *out) {
    fold(&(Folder){.out = out}, text, is_tex);
}

bool fold_alike(Slice a, bool a_is_tex, Slice b, bool b_is_tex, Buffer *scratch) {
    scratch->size = 0;
    fold_letters(a, a_is_tex, scratch);
    size_t size = scratch->size;
    fold_letters(b, b_is_tex, scratch);
    Slice both = buffer_slice(scratch);
    return slice_equals(slice_head(both, size), slice_from(both, size));
}
