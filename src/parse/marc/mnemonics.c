#include "parse/marc/mnemonics.h"

#include "base/scan.h"
#include "base/utf8.h"

enum { LONGEST_MNEMONIC = 10, MOST_ACCENTS = 4 };

typedef struct {
    const char *name;
    int32_t character;
} Mnemonic;

// In the order of strcmp.
static const Mnemonic MNEMONICS[] = {
    {"AElig", 0x00C6},    {"Dstrok", 0x0110},  {"Lstrok", 0x0141},   {"OElig", 0x0152},
    {"Ohorn", 0x01A0},    {"Ostrok", 0x00D8},  {"THORN", 0x00DE},    {"Uhorn", 0x01AF},
    {"acute", 0x0301},    {"aelig", 0x00E6},   {"breve", 0x0306},    {"breveb", 0x032E},
    {"bsol", 0x005C},     {"candra", 0x0310},  {"caron", 0x030C},    {"cedil", 0x0327},
    {"circ", 0x0302},     {"commaa", 0x0313},  {"commab", 0x0326},   {"copy", 0x00A9},
    {"dblac", 0x030B},    {"dbldotb", 0x0324}, {"dblunder", 0x0333}, {"deg", 0x00B0},
    {"dollar", 0x0024},   {"dot", 0x0307},     {"dotb", 0x0323},     {"dstrok", 0x0111},
    {"eth", 0x00F0},      {"euro", 0x20AC},    {"flat", 0x266D},     {"grave", 0x0300},
    {"hardsign", 0x02BA}, {"hooka", 0x0309},   {"iexcl", 0x00A1},    {"inodot", 0x0131},
    {"iquest", 0x00BF},   {"lcub", 0x007B},    {"ldbltil", 0xFE22},  {"llig", 0xFE20},
    {"lstrok", 0x0142},   {"macr", 0x0304},    {"middot", 0x00B7},   {"mllhring", 0x02BB},
    {"mlrhring", 0x02BC}, {"oelig", 0x0153},   {"ogon", 0x0328},     {"ohorn", 0x01A1},
    {"ostrok", 0x00F8},   {"phono", 0x2117},   {"plusmn", 0x00B1},   {"pound", 0x00A3},
    {"rcedil", 0x031C},   {"rcommaa", 0x0315}, {"rcub", 0x007D},     {"rdbltil", 0xFE23},
    {"reg", 0x00AE},      {"ring", 0x030A},    {"ringb", 0x0325},    {"rlig", 0xFE21},
    {"scriptl", 0x2113},  {"sharp", 0x266F},   {"softsign", 0x02B9}, {"szlig", 0x00DF},
    {"thorn", 0x00FE},    {"tilde", 0x0303},   {"uhorn", 0x01B0},    {"uml", 0x0308},
    {"under", 0x0332},
};

static int compare_name(const void *name, const void *mnemonic) {
    return slice_compare(*(const Slice *)name, slice_of(((const Mnemonic *)mnemonic)->name));
}

static bool is_accent(int32_t character) {
    return (character >= 0x0300 && character <= 0x036F) ||
           (character >= 0xFE20 && character <= 0xFE2F);
}

// Moves a mnemonic out of `text` and returns its character, or returns 0.
static int32_t take_mnemonic(Slice *text) {
    size_t close = slice_find_byte(slice_head(*text, LONGEST_MNEMONIC), '}');
    if (!slice_starts(*text, "{") || close == NOT_FOUND) {
        return 0;
    }
    Slice name = slice_part(*text, 1, close);
    const Mnemonic *found =
        bsearch(&name, MNEMONICS, COUNT(MNEMONICS), sizeof *MNEMONICS, compare_name);
    if (!found) {
        return 0;
    }
    *text = slice_from(*text, close + 1);
    return found->character;
}

// Moves one character with its accents out of `text`. They are written before it, and in Unicode
// follow it.
static Slice take_character(Slice *text, char room[static(MOST_ACCENTS + 1) * UTF8_LONGEST]) {
    int32_t accents[MOST_ACCENTS];
    size_t count = 0;
    int32_t character = take_mnemonic(text);
    for (; is_accent(character) && count < MOST_ACCENTS; character = take_mnemonic(text)) {
        accents[count++] = character;
    }
    size_t size = 0;
    if (character != 0) {
        size = utf8_write(character, room);
    } else if (text->size > 0) {
        size = utf8_head(*text, 1).size;
        memcpy(room, text->data, size);
        *text = slice_from(*text, size);
    }
    for (size_t i = 0; i < count; i++) {
        size += utf8_write(accents[i], room + size);
    }
    return (Slice){room, size};
}

// Moves out of `text` a character in braces, a line break, or all up to the next of these.
static Slice take_stretch(Slice *text, char *room) {
    const char *special = scan_to(text->data, slice_end(*text), '{', '\n', '\r');
    Slice plain = slice_between(text->data, special);
    if (plain.size > 0) {
        *text = slice_from(*text, plain.size);
        return plain;
    }
    if (*special == '{') {
        return take_character(text, room);
    }
    slice_take_while(text, is_space);
    return SLICE(" ");
}

void mnemonics_decode(Builder *builder, Field *field, Slice source) {
    field->value = source;
    if (scan_to(source.data, slice_end(source), '{', '\n', '\r') == slice_end(source)) {
        return;
    }
    builder_begin_value(builder);
    for (char room[(MOST_ACCENTS + 1) * UTF8_LONGEST]; source.size > 0;) {
        uint64_t start = field->span.end - source.size;
        Slice stretch = take_stretch(&source, room);
        builder_add_text(builder, stretch, (Span){start, field->span.end - source.size}, false);
    }
    builder_finish_value(builder, field);
}
