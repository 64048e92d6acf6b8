// Accents that stand beside their letter, as text copied from a PDF has them: Lo¨sener.
#include "base/utf8.h"
#include "check/faults.h"
#include "check/text/characters.h"
#include "check/text/damage.h"
#include "value/word.h"

#include <utf8proc.h>

enum { DOTLESS_I = 0x131, LAST_EUROPEAN_LETTER = 0x17F };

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

static void add_accent(Faults *faults, Slice spelling, int32_t accent) {
    Slice before = value_before(faults->field, spelling);
    Slice after = value_after(faults->field, spelling);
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
    // A scanner reads the tilde of ñ as a bar: Monta¯na, Montan¯a.
    bool may_be_tilde =
        accent == MACRON && (is_one_of(after.data[0], "n") || is_one_of(slice_last(before), "n"));
    if (!on_previous == !on_next || may_be_tilde || (accent == ACUTE && is_doubtful_acute(after))) {
        faults_add_beyond_repair(faults, spelling);
        return;
    }
    char bytes[UTF8_LONGEST];
    Slice letter = {bytes, utf8_write(on_next ? on_next : on_previous, bytes)};
    Slice pair = on_next ? slice_between(spelling.data, slice_end(next))
                         : slice_between(spelling.data - 1, after.data);
    faults_add(faults, pair, FIX_UNSAFE, letter);
}

bool check_stray_accents(const Context *context, const Field *field) {
    if (!field_is_among(field, ROLES(PROSE_ROLES))) {
        return false;
    }
    Faults faults = {.context = context, .field = field};
    Slice rest = field->value;
    Slice spelling;
    for (int32_t character; (character = take_sound_character(field, &rest, &spelling));) {
        int32_t accent = combining_accent(character);
        if (accent) {
            add_accent(&faults, spelling, accent);
        }
    }
    if (faults.count == 0) {
        return false;
    }
    Slice word = faults_word(&faults);
    bool is_known = !faults.beyond_repair;
    Finding *finding = report_value(context, RULE_TEXT_STRAY_ACCENT, field, word,
                                    "%s has an accent that is not on its letter%s%s%s",
                                    quoted(context, word), is_known ? "; it is probably " : "",
                                    is_known ? quoted(context, faults_mended(&faults, word)) : "",
                                    faults_others(&faults));
    faults_fix(&faults, finding, "Put the accent on its letter");
    return true;
}
