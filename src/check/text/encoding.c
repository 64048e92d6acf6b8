// What a wrong conversion leaves behind: mojibake, and marks in place of lost characters.
#include "base/scan.h"
#include "base/utf8.h"
#include "check/flaws.h"
#include "check/text/text.h"
#include "value/mojibake.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

int32_t take_sound_character(const Field *field, Slice *rest, Slice *spelling) {
    while (skip_to_non_ascii(rest)) {
        const char *start = rest->data;
        if (mojibake_take(field->value, rest) == MOJIBAKE_NONE) {
            int32_t character = utf8_take(rest);
            *spelling = slice_between(start, rest->data);
            return character;
        }
    }
    return 0;
}

bool is_damage(int32_t character) {
    return character == REPLACEMENT_CHARACTER || utf8_is_hidden(character) ||
           combining_accent(character);
}

static bool is_damaged(Slice text) {
    while (text.size > 0) {
        if (is_damage(utf8_take(&text))) {
            return true;
        }
    }
    return false;
}

// Oracle writes ¿ for a character that it cannot convert. A Spanish one never follows a letter.
static bool marks_loss(const Field *field, Slice run, Slice meant) {
    return slice_is(meant, "¿") && is_letter(slice_last(value_before(field, run)));
}

static void add_mojibake(Flaws *flaws, Slice run, Mojibake verdict) {
    Buffer meant = {0};
    bool is_whole = mojibake_undo(run, &meant);
    Slice text = buffer_slice(&meant);
    if (is_whole && utf8_length(text) == 1 && is_zero_width(utf8_last(text))) {
        flaws_add(flaws, run, FIX_SAFE, SLICE(""));
    } else if (!is_whole || is_damaged(text) || marks_loss(flaws->field, run, text) ||
               field_is_among(flaws->field, IDENTIFIER_ROLES)) {
        flaws_add_beyond_repair(flaws, run);
    } else {
        flaws_add(flaws, run, verdict == MOJIBAKE_CERTAIN ? FIX_SAFE : FIX_UNSAFE, text);
    }
    buffer_free(&meant);
}

bool check_mojibake(const Context *context, const Field *field) {
    Flaws flaws = {.context = context, .field = field};
    bool is_certain = false;
    for (Slice rest = field->value; skip_to_non_ascii(&rest);) {
        const char *start = rest.data;
        Mojibake verdict = mojibake_take(field->value, &rest);
        if (verdict == MOJIBAKE_NONE) {
            utf8_take(&rest);
        } else {
            add_mojibake(&flaws, slice_between(start, rest.data), verdict);
            is_certain |= verdict == MOJIBAKE_CERTAIN;
        }
    }
    if (!is_certain) {
        return false;
    }
    Slice word = flaws_word(&flaws);
    Slice meant = flaws_mended(&flaws, word);
    bool is_known = !slice_equals(meant, word);
    Finding *finding = report_value(context, RULE_TEXT_MOJIBAKE, field, word,
                                    "%s is UTF-8 that was read as Latin-1%s%s%s",
                                    quoted(context, word), is_known ? "; it should be " : "",
                                    is_known ? quoted(context, meant) : "", flaws_others(&flaws));
    return flaws_fix(&flaws, finding, "Restore the text that was meant");
}

static bool is_question_mark(char c) {
    return c == '?';
}

// A question mark for which no sentence accounts: M?ller, or M??ller with one for each byte, but
// not search?q=moss.
static bool stands_for_character(const Field *field, Slice mark) {
    Slice after = value_after(field, mark);
    char before = slice_last(value_before(field, mark));
    if (before == '?') {
        return false;
    }
    bool is_run = slice_take_while(&after, is_question_mark).size > 0;
    Slice letters = slice_take_while(&after, is_letter);
    // No name asks a question, so there a run may also begin or end a word.
    if (is_run && field_is_among(field, NAME_ROLES)) {
        return is_letter(before) || letters.size > 0;
    }
    return is_letter(before) && letters.size > 0 && slice_at(after, 0) != '=';
}

static bool may_hide_in_question_marks(const Field *field) {
    return (field->classes & HAS_QUESTION) && field_is_among(field, NAME_ROLES | TITLE_ROLES) &&
           slice_find(field->value, "://") == NOT_FOUND;
}

bool check_lost_characters(const Context *context, const Field *field) {
    bool questions_count = may_hide_in_question_marks(field);
    if (!questions_count && !(field->classes & HAS_NON_ASCII)) {
        return false;
    }
    Flaws flaws = {.context = context, .field = field};
    const char *end = slice_end(field->value);
    for (const char *at = field->value.data; (at = scan_to(at, end, '?', '\xEF', '\xEF')) < end;
         at++) {
        Slice mark = utf8_head(slice_between(at, end), 1);
        if (*at == '?' ? questions_count && stands_for_character(field, mark)
                       : utf8_last(mark) == REPLACEMENT_CHARACTER) {
            flaws_add_beyond_repair(&flaws, mark);
        }
    }
    if (flaws.count == 0) {
        return false;
    }
    Slice word = flaws_word(&flaws);
    return report_value(
               context, RULE_TEXT_LOST_CHARACTER, field, word, "%s has %s%s", quoted(context, word),
               slice_is(flaws.first, "?") ? "a question mark where a character or a space was lost"
                                          : "U+FFFD where a character was lost in conversion",
               flaws_others(&flaws)) != NULL;
}
