// Accents that stand beside their letter, as text copied from a PDF has them: Lo¨sener.
#include "base/utf8.h"
#include "check/flaws.h"
#include "check/text/text.h"
#include "value/word.h"

#include <utf8proc.h>

enum {
    ACUTE = 0x301,
    MACRON = 0x304,
    CEDILLA = 0x327,
    DOTLESS_I = 0x131,
    LAST_EUROPEAN_LETTER = 0x17F
};

int32_t combining_accent(int32_t character) {
    static const int32_t ACCENTS[][2] = {
        {0xA8, 0x308},  {0xAF, MACRON}, {0xB4, ACUTE},  {0xB8, CEDILLA},
        {0x2C6, 0x302}, {0x2C7, 0x30C}, {0x2D8, 0x306}, {0x2D9, 0x307},
        {0x2DA, 0x30A}, {0x2DB, 0x328}, {0x2DC, 0x303}, {0x2DD, 0x30B},
    };
    for (size_t i = 0; character <= 0x2DD && i < COUNT(ACCENTS); i++) {
        if (ACCENTS[i][0] == character) {
            return ACCENTS[i][1];
        }
    }
    return 0;
}

static bool is_one_of(int32_t character, const char *letters) {
    return character > 0 && character < 0x80 && strchr(letters, to_lower((char)character));
}

static bool is_vowel(int32_t character) {
    return character == DOTLESS_I || is_one_of(character, "aeiou");
}

// Anne´s, l´eau, or the soft sign of Gol´dberg.
static bool is_apostrophe(Slice before, Slice after) {
    Slice head = word_at_end(before);
    Slice tail = slice_take_while(&after, is_letter);
    return word_is_listed(tail, "s t d m ll re ve") ||
           word_is_listed(head, "c d j l n o qu un all dall dell nell sull sant") ||
           (slice_last(head) == 'l' && tail.size > 0 && !is_vowel(tail.data[0]));
}

// The letter with the accent on it, if a European language has that; or 0.
static int32_t with_accent(int32_t letter, int32_t accent) {
    int32_t parts[] = {letter == DOTLESS_I ? 'i' : letter, accent};
    if ((accent == ACUTE && !is_vowel(letter)) ||
        (accent == CEDILLA && !is_one_of(letter, "cst"))) {
        return 0;
    }
    bool composes = utf8proc_normalize_utf32(parts, 2, UTF8PROC_COMPOSE) == 1;
    return composes && parts[0] <= LAST_EUROPEAN_LETTER ? parts[0] : 0;
}

// An acute may belong to a consonant (Meli´c), or to an i that is gone (Garc´a).
static bool is_doubtful_acute(Slice after) {
    return is_one_of(after.data[0], "cnsz") ||
           (is_one_of(after.data[0], "ao") && !is_letter(slice_at(after, 1)));
}

static void add_accent(Flaws *flaws, Slice spelling, int32_t accent) {
    Slice before = value_before(flaws->field, spelling);
    Slice after = value_after(flaws->field, spelling);
    Slice next = utf8_head(after, 1);
    if (!is_letter(slice_last(before)) || next.size == 0 ||
        utf8proc_category(utf8_last(next)) != UTF8PROC_CATEGORY_LL ||
        (accent == ACUTE && is_apostrophe(before, after))) {
        return;
    }
    // A bar among consonants marks an antiparticle: Zb¯b.
    if (accent == MACRON && !is_vowel(slice_last(before)) && !is_vowel(utf8_last(next))) {
        return;
    }
    // One letter on either side is a formula: eˆx.
    if (word_at_end(before).size == 1 && next.size == 1 && !is_letter(slice_at(after, 1))) {
        return;
    }
    int32_t on_previous = with_accent(slice_last(before), accent);
    int32_t on_next = with_accent(utf8_last(next), accent);
    if (!on_previous == !on_next || (accent == ACUTE && is_doubtful_acute(after))) {
        flaws_add_beyond_repair(flaws, spelling);
        return;
    }
    char bytes[UTF8_LONGEST];
    Slice letter = {bytes, utf8_write(on_next ? on_next : on_previous, bytes)};
    Slice pair = on_next ? slice_between(spelling.data, slice_end(next))
                         : slice_between(spelling.data - 1, after.data);
    flaws_add(flaws, pair, FIX_UNSAFE, letter);
}

bool check_stray_accents(const Context *context, const Field *field) {
    if (!field_is_among(field, PROSE_ROLES)) {
        return false;
    }
    Flaws flaws = {.context = context, .field = field};
    Slice rest = field->value;
    Slice spelling;
    for (int32_t character; (character = take_sound_character(field, &rest, &spelling));) {
        int32_t accent = combining_accent(character);
        if (accent) {
            add_accent(&flaws, spelling, accent);
        }
    }
    if (flaws.count == 0) {
        return false;
    }
    Slice word = flaws_word(&flaws);
    bool is_known = !flaws.beyond_repair;
    Finding *finding = report_value(context, RULE_TEXT_STRAY_ACCENT, field, word,
                                    "%s has an accent that is not on its letter%s%s%s",
                                    quoted(context, word), is_known ? "; it is probably " : "",
                                    is_known ? quoted(context, flaws_mended(&flaws, word)) : "",
                                    flaws_others(&flaws));
    return flaws_fix(&flaws, finding, "Put the accent on its letter");
}
