// Finds out in one pass which kinds of damage a value could have, and looks only for those.
#include "check/text/damage.h"

#include "base/utf8.h"
#include "check/text/characters.h"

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

// Mojibake begins with a character up to U+01BF or a sign from U+2000 on, and another follows.
static bool may_begin_mojibake(Slice text) {
    unsigned char first = (unsigned char)text.data[0];
    return first == 0xE2 ? !is_ascii(slice_at(text, 3))
                         : first >= 0xC2 && first <= 0xC6 && !is_ascii(slice_at(text, 2));
}

static unsigned suspicions(const Field *field) {
    unsigned found = (field->classes & HAS_CONTROL ? MAY_BE_INVISIBLE : 0) |
                     (field->classes & HAS_QUESTION ? MAY_BE_LOST : 0);
    if (field->classes & HAS_NON_ASCII) {
        const char *end = slice_end(field->value);
        for (const char *at = field->value.data; (at = scan_to_non_ascii(at, end)) < end;) {
            for (; at < end && !is_ascii(*at); at++) {
                Slice text = slice_between(at, end);
                found |= suspicion_at(text) | (may_begin_mojibake(text) ? MAY_BE_MOJIBAKE : 0);
            }
        }
    }
    if ((found & HAS_NO_BREAK_SPACE) &&
        field_is_among(field, ROLES(IDENTIFIER_ROLES, ROLE_PEOPLE))) {
        found |= MAY_BE_INVISIBLE;
    }
    return found;
}

static bool check_characters(const Context *context, const Field *field) {
    unsigned suspected = suspicions(field);
    bool is_garbled = (suspected & MAY_BE_MOJIBAKE) && check_mojibake(context, field);
    is_garbled |= (suspected & MAY_BE_STRAY) && check_stray_accents(context, field);
    bool found = (suspected & MAY_BE_LOST) && check_lost_characters(context, field);
    found |= (suspected & MAY_BE_INVISIBLE) && check_invisible(context, field);
    if (!is_garbled && (field->classes & HAS_NON_ASCII) &&
        is_worth_seeking(context, RULE_TEXT_NORMALIZATION)) {
        check_normalization(context, field);
    }
    // The checks of words and names see past the damage; those of numbers and dates would not.
    return (found || is_garbled) && !field_is_among(field, ROLES(PROSE_ROLES));
}

// A character without width stands for nothing, so the number around it can still be judged.
static Slice without_zero_widths(const Context *context, const Field *field) {
    char *text = arena_allocate(&context->batch->arena, field->value.size + 1);
    size_t size = 0;
    for (Slice rest = field->value; rest.size > 0;) {
        int32_t character = utf8_take(&rest);
        if (character >= ' ' && character < 0x7F) {
            text[size++] = (char)character;
        } else if (!is_zero_width(character)) {
            return SLICE("");
        }
    }
    text[size] = '\0';
    return (Slice){text, size};
}

const Check CHECK_CHARACTERS = {
    .rules = RULE_LIST(RULE_TEXT_MOJIBAKE, RULE_TEXT_LOST_CHARACTER, RULE_TEXT_STRAY_ACCENT,
                       RULE_TEXT_INVISIBLE, RULE_TEXT_NORMALIZATION),
    .classes = HAS_NON_ASCII | HAS_CONTROL | HAS_QUESTION,
    .stage = STAGE_CHARACTERS,
    .check_field = check_characters,
    .mended = without_zero_widths,
};
