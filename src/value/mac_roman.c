#include "value/mac_roman.h"

#include "base/utf8.h"

#include <utf8proc.h>

// The bytes that begin a Latin, Greek or Cyrillic letter, an accent or a sign in UTF-8.
static const struct {
    int32_t character;
    uint8_t byte;
} LEADS[] = {{0xAC, 0xC2},   {0x221A, 0xC3}, {0x192, 0xC4}, {0x2248, 0xC5}, {0x2206, 0xC6},
             {0xC0, 0xCB},   {0xC3, 0xCC},   {0x152, 0xCE}, {0x153, 0xCF},  {0x2013, 0xD0},
             {0x2014, 0xD1}, {0xB7, 0xE1},   {0x201A, 0xE2}};

// The bytes from 0x80 to 0xBF.
static const int32_t FOLLOWERS[] = {
    0xC4, 0xC5, 0xC7,   0xC9,   0xD1,   0xD6,  0xDC,   0xE1, 0xE0, 0xE2,   0xE4, 0xE3,   0xE5,
    0xE7, 0xE9, 0xE8,   0xEA,   0xEB,   0xED,  0xEC,   0xEE, 0xEF, 0xF1,   0xF3, 0xF2,   0xF4,
    0xF6, 0xF5, 0xFA,   0xF9,   0xFB,   0xFC,  0x2020, 0xB0, 0xA2, 0xA3,   0xA7, 0x2022, 0xB6,
    0xDF, 0xAE, 0xA9,   0x2122, 0xB4,   0xA8,  0x2260, 0xC6, 0xD8, 0x221E, 0xB1, 0x2264, 0x2265,
    0xA5, 0xB5, 0x2202, 0x2211, 0x220F, 0x3C0, 0x222B, 0xAA, 0xBA, 0x3A9,  0xE6, 0xF8};

static uint8_t lead_byte(int32_t character) {
    for (size_t i = 0; i < COUNT(LEADS); i++) {
        if (LEADS[i].character == character) {
            return LEADS[i].byte;
        }
    }
    return 0;
}

static uint8_t take_follower(Slice *text) {
    int32_t character = is_ascii(slice_at(*text, 0)) ? 0 : utf8_take(text);
    for (size_t i = 0; character && i < COUNT(FOLLOWERS); i++) {
        if (FOLLOWERS[i] == character) {
            return (uint8_t)(0x80 + i);
        }
    }
    return 0;
}

int32_t mac_roman_take(Slice *text) {
    Slice rest = *text;
    uint8_t bytes[3] = {rest.size > 0 ? lead_byte(utf8_take(&rest)) : 0};
    size_t size = bytes[0] >= 0xE0 ? 3 : 2;
    for (size_t i = 1; i < size && bytes[i - 1]; i++) {
        bytes[i] = take_follower(&rest);
    }
    int32_t meant = 0;
    if (utf8proc_iterate(bytes, (utf8proc_ssize_t)size, &meant) < 2) {
        return 0;
    }
    *text = rest;
    return meant;
}

// √π, ≈∞ and ¬∑ may be mathematics.
static bool ends_in_sign(Slice spelling) {
    int32_t last = utf8_last(spelling);
    return last > 0xFF ? last != 0x2020 && last != 0x2022 && last != 0x2122
                       : last == 0xB1 || last == 0xB5 || last == 0xB0;
}

static bool is_telling(int32_t meant, Slice spelling, char before, char after) {
    if (meant >= 0x1E00) {
        return true;
    }
    if (meant >= 0x400) {
        return false; // a dash may stand before any letter
    }
    if (meant >= 0x300 && meant < 0x370) {
        return is_lower(before);
    }
    if (meant >= 0x370) {
        return utf8proc_category(utf8_last(spelling)) != UTF8PROC_CATEGORY_LL && !is_upper(before);
    }
    if (meant < 0xC0) {
        return meant == 0xA0 || meant == 0xA9 || meant == 0xAE || is_alphanumeric(before);
    }
    if (ends_in_sign(spelling)) {
        return is_letter(before) && is_lower(after);
    }
    return meant < 0x180 && (is_letter(before) || is_letter(after));
}

Mojibake mac_roman_take_run(Slice *rest, char before) {
    enum { LATIN_END = 0x250 };
    Slice next = *rest;
    bool is_certain = false;
    bool is_latin = true;
    size_t count = 0;
    const char *start = next.data;
    for (int32_t meant; (meant = mac_roman_take(&next)); start = next.data) {
        is_latin &= meant < LATIN_END;
        is_certain |= ++count >= (is_latin ? 2U : 3U) ||
                      is_telling(meant, slice_between(start, next.data), before, slice_at(next, 0));
    }
    if (!is_certain && !(is_latin && count > 0)) {
        return MOJIBAKE_NONE;
    }
    *rest = next;
    return is_certain ? MOJIBAKE_CERTAIN : MOJIBAKE_POSSIBLE;
}
