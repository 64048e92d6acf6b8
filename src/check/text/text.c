// Finds out in one pass which kinds of damage a value could have, and looks only for those.
#include "check/text/text.h"

#include "base/scan.h"
#include "base/utf8.h"
#include "check/flaws.h"

#include <utf8proc.h>

enum {
    MAY_BE_MOJIBAKE = 1 << 0,
    MAY_BE_LOST = 1 << 1,
    MAY_BE_STRAY = 1 << 2,
    MAY_BE_INVISIBLE = 1 << 3,
    HAS_NO_BREAK_SPACE = 1 << 4,
};

// Goes by a character's first bytes, so that text in other scripts need not be decoded.
static unsigned suspicion_at(Slice text) {
    unsigned char second = (unsigned char)slice_at(text, 1);
    switch ((unsigned char)text.data[0]) {
    case 0xC2: // U+0080 to U+00BF
        if (second == 0xA0) {
            return HAS_NO_BREAK_SPACE;
        }
        return second < 0xA0 || second == 0xAD ? MAY_BE_INVISIBLE : MAY_BE_STRAY;
    case 0xC3: // U+00C0 to U+00FF
        return is_ascii(slice_at(text, 2)) ? 0 : MAY_BE_MOJIBAKE;
    case 0xCB: // U+02C0 to U+02FF
        return MAY_BE_STRAY;
    case 0xE2: { // U+2000 to U+2FFF, but for the dashes and quotation marks
        unsigned char third = (unsigned char)slice_at(text, 2);
        return second == 0x81 || (second == 0x80 && (third < 0x90 || third > 0xA7))
                   ? MAY_BE_INVISIBLE
                   : 0;
    }
    case 0xEF: // U+F000 to U+FFFF
        return MAY_BE_LOST | MAY_BE_INVISIBLE;
    default:
        return 0;
    }
}

static unsigned suspicions(const Field *field) {
    unsigned found = (field->classes & HAS_CONTROL ? MAY_BE_INVISIBLE : 0) |
                     (field->classes & HAS_QUESTION ? MAY_BE_LOST : 0);
    if (field->classes & HAS_NON_ASCII) {
        const char *end = slice_end(field->value);
        for (const char *at = field->value.data; (at = scan_to_non_ascii(at, end)) < end;) {
            for (; at < end && !is_ascii(*at); at++) {
                found |= suspicion_at(slice_between(at, end));
            }
        }
    }
    if ((found & HAS_NO_BREAK_SPACE) &&
        field_is_among(field, IDENTIFIER_ROLES | BIT(ROLE_PEOPLE))) {
        found |= MAY_BE_INVISIBLE;
    }
    return found;
}

static bool is_not_ascii(char c) {
    return !is_ascii(c);
}

// NFC also swaps some ideographs and signs for their twins, which some readers tell apart.
static void find_unnormalized(Flaws *flaws, Slice run) {
    uint8_t *bytes = NULL;
    utf8proc_ssize_t size = utf8proc_map((const uint8_t *)run.data, (utf8proc_ssize_t)run.size,
                                         &bytes, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    Slice composed = {(const char *)bytes, (size_t)size};
    if (size >= 0 && !slice_equals(composed, run)) {
        flaws_add(flaws, run, utf8_length(composed) < utf8_length(run) ? FIX_SAFE : FIX_UNSAFE,
                  composed);
    }
    free(bytes);
}

static void check_normalization(const Context *context, const Field *field) {
    // MARC 21 prescribed separate accents for decades, and catalogues rightly keep them.
    if (format_has(context->record->format, HABIT_CATALOGUE) || field_has(field, TRAIT_VERBATIM) ||
        !field_is_among(field, PROSE_ROLES)) {
        return;
    }
    Flaws flaws = {.context = context, .field = field};
    for (Slice rest = field->value; rest.size > 0;) {
        Slice ascii = slice_take_while(&rest, is_ascii);
        const char *start = rest.data - is_letter(slice_last(ascii));
        if (slice_take_while(&rest, is_not_ascii).size > 0) {
            find_unnormalized(&flaws, slice_between(start, rest.data));
        }
    }
    if (flaws.count > 0) {
        Slice word = flaws_word(&flaws);
        flaws_fix(
            &flaws,
            report_value(context, RULE_TEXT_NORMALIZATION, field, word,
                         "%s is not in Unicode's composed form, NFC, so a search may miss it%s",
                         quoted(context, word), flaws_others(&flaws)),
            "Normalise to NFC");
    }
}

static bool check_characters(const Context *context, const Field *field) {
    unsigned suspected = suspicions(field);
    bool found = (suspected & MAY_BE_MOJIBAKE) && check_mojibake(context, field);
    found |= (suspected & MAY_BE_LOST) && check_lost_characters(context, field);
    found |= (suspected & MAY_BE_STRAY) && check_stray_accents(context, field);
    found |= (suspected & MAY_BE_INVISIBLE) && check_invisible(context, field);
    if (!found && (field->classes & HAS_NON_ASCII) &&
        rule_is_on(context, RULE_TEXT_NORMALIZATION)) {
        check_normalization(context, field);
    }
    return found;
}

enum {
    ODD_CHARACTERS = HAS_NON_ASCII | HAS_CONTROL | HAS_QUESTION,
    MARKUP_SIGNS = HAS_SEMICOLON | HAS_LESS_THAN | HAS_BACKSLASH,
};

// Kept out of line, so that a plain value does not pay for saving its registers.
__attribute__((noinline)) static bool check_damage(const Context *context, const Field *field) {
    bool found = (field->classes & ODD_CHARACTERS) && check_characters(context, field);
    found |= (field->classes & MARKUP_SIGNS) && check_markup(context, field);
    // The checks of words and names see past the damage; those of numbers and dates would not.
    return found && !field_is_among(field, PROSE_ROLES);
}

bool check_text(const Context *context, const Field *field) {
    return (field->classes & (ODD_CHARACTERS | MARKUP_SIGNS)) && check_damage(context, field);
}
