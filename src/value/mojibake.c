#include "value/mojibake.h"

#include "base/utf8.h"
#include "value/mac_roman.h"

#include <utf8proc.h>

static const int32_t WINDOWS_1252[32] = {
    0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
    0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178,
};

// What may follow an accented letter in honest text.
static const char FOLLOWERS[] = "ŠšŽžŒœŸ\u00A0\u00AD‘’“”«»‹›…–—®™©°¹²³·´†‡•";

// What is left of ” when the byte that Windows-1252 lacks was dropped.
static const char CUT_QUOTE[] = "â€";

// Two to four characters whose bytes make one character of UTF-8.
typedef struct {
    unsigned char lead;
    int32_t meant;
    bool has_control;
    bool could_be_honest;
} Sequence;

int32_t windows_character(int32_t byte) {
    return WINDOWS_1252[byte - 0x80];
}

// The byte that was read as this character, or 0.
static unsigned char byte_of(int32_t character) {
    if (character >= 0x80 && character <= 0xFF) {
        return (unsigned char)character;
    }
    for (size_t i = 0; character > 0xFF && i < COUNT(WINDOWS_1252); i++) {
        if (WINDOWS_1252[i] == character) {
            return (unsigned char)(0x80 + i);
        }
    }
    return 0;
}

static bool take_sequence(Slice *text, Sequence *sequence) {
    if (slice_at(*text, 0) != '\xC3' || is_ascii(slice_at(*text, 2))) {
        return false;
    }
    Slice rest = *text;
    unsigned char bytes[UTF8_LONGEST] = {byte_of(utf8_take(&rest))};
    size_t size = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    *sequence = (Sequence){.lead = bytes[0], .could_be_honest = true};
    for (size_t i = 1; i < size && rest.size > 0; i++) {
        const char *start = rest.data;
        int32_t follower = utf8_take(&rest);
        bytes[i] = byte_of(follower);
        sequence->has_control |= follower < 0xA0;
        sequence->could_be_honest &=
            os_find_bytes(FOLLOWERS, sizeof FOLLOWERS, start, (size_t)(rest.data - start)) != NULL;
    }
    if (utf8proc_iterate(bytes, (utf8proc_ssize_t)size, &sequence->meant) < 2) {
        return false;
    }
    *text = rest;
    return true;
}

// Whether it stands for a character that is met in citations, rather than a rune or the like.
static bool is_likely(Sequence sequence) {
    int32_t meant = sequence.meant;
    bool is_common = meant < 0x250 || (meant >= 0x2B0 && meant < 0x330) ||
                     (meant >= 0x384 && meant < 0x460) || (meant >= 0x1E00 && meant < 0x2700);
    return is_common || !sequence.could_be_honest;
}

static bool is_telling(Sequence sequence, char before, char after) {
    if (sequence.has_control) {
        return true;
    }
    switch (sequence.lead) {
    case 0xC2: // Â
    case 0xC3: // Ã
    case 0xCE: // Î
    case 0xCF: // Ï
        // These do end words in capitals, and so meet a quotation mark or a dash: “IRMÃ”.
        return !sequence.could_be_honest || !is_upper(before) || is_lower(after);
    case 0xC4: // Ä
    case 0xC5: // Å
        return is_lower(before) ||
               (!sequence.could_be_honest && (is_letter(before) || is_letter(after)));
    case 0xD7: // × is followed by all kinds of signs
    case 0xDF: // ß
        return false;
    default:
        return !sequence.could_be_honest &&
               (sequence.lead >= 0xD0 || is_letter(before) || is_letter(after));
    }
}

Mojibake mojibake_take(Slice text, Slice *rest) {
    Mojibake verdict = MOJIBAKE_NONE;
    char before = (char)(rest->data > text.data ? rest->data[-1] : ' ');
    Sequence sequence;
    for (Slice next = *rest; take_sequence(&next, &sequence) && is_likely(sequence); *rest = next) {
        bool tells = verdict == MOJIBAKE_CERTAIN || is_telling(sequence, before, slice_at(next, 0));
        verdict = tells ? MOJIBAKE_CERTAIN : MOJIBAKE_POSSIBLE;
    }
    if (slice_skip(rest, CUT_QUOTE)) {
        return MOJIBAKE_CERTAIN;
    }
    return verdict == MOJIBAKE_NONE ? mac_roman_take_run(rest, before) : verdict;
}

bool mojibake_is_mac_roman(Slice run) {
    Slice rest = run;
    Sequence sequence;
    return !take_sequence(&rest, &sequence) && mac_roman_take(&run) != 0;
}

// Appends what the sequences at the start of `run` stand for, and returns whether that was all.
static bool undo_once(Slice run, Buffer *out) {
    if (mojibake_is_mac_roman(run)) {
        for (int32_t meant; (meant = mac_roman_take(&run));) {
            utf8_append(out, meant);
        }
    }
    for (Sequence sequence; take_sequence(&run, &sequence);) {
        utf8_append(out, sequence.meant);
    }
    return run.size == 0;
}

bool mojibake_undo(Slice run, Buffer *out) {
    Buffer meant = {0};
    bool is_whole = undo_once(run, &meant);
    Slice text = buffer_slice(&meant);
    Slice rest = text;
    if (is_whole && mojibake_take(text, &rest) != MOJIBAKE_NONE && rest.size == 0) {
        is_whole = mojibake_undo(text, out);
    } else {
        buffer_add(out, text);
    }
    buffer_free(&meant);
    return is_whole;
}
