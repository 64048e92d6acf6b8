// The marks that a conversion leaves in place of characters that it cannot write.
#include "base/utf8.h"
#include "check/faults.h"
#include "check/text/characters.h"
#include "check/text/damage.h"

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
    if (is_run && field_is_among(field, ROLES(NAME_ROLES))) {
        return is_letter(before) || letters.size > 0;
    }
    return is_letter(before) && letters.size > 0 && slice_at(after, 0) != '=';
}

static bool may_hide_in_question_marks(const Field *field) {
    return (field->classes & HAS_QUESTION) &&
           field_is_among(field, ROLES(NAME_ROLES, HEADING_ROLES)) &&
           slice_find(field->value, "://") == NOT_FOUND;
}

bool check_lost_characters(const Context *context, const Field *field) {
    bool questions_count = may_hide_in_question_marks(field);
    if (!questions_count && !(field->classes & HAS_NON_ASCII)) {
        return false;
    }
    Faults faults = {.context = context, .field = field};
    const char *end = slice_end(field->value);
    for (const char *at = field->value.data; (at = scan_to(at, end, '?', '\xEF', '\xEF')) < end;
         at++) {
        Slice mark = utf8_head(slice_between(at, end), 1);
        if (*at == '?' ? questions_count && stands_for_character(field, mark)
                       : utf8_last(mark) == REPLACEMENT_CHARACTER) {
            faults_add_beyond_repair(&faults, mark);
        }
    }
    if (faults.count == 0) {
        return false;
    }
    Slice word = faults_word(&faults);
    report_value(
        context, RULE_TEXT_LOST_CHARACTER, field, word, "%s has %s%s", quoted(context, word),
        slice_is(faults.first, "?") ? "a question mark where a character or a space was lost"
                                    : "U+FFFD where a character was lost in conversion",
        faults_others(&faults));
    return true;
}

// What reference managers write for U+FFFD when they export TeX.
static bool check_lost_in_tex(const Context *context, const Field *field) {
    size_t at = slice_find(field->value, "\\dbend");
    Slice before = slice_head(field->value, at);
    before.size -= slice_last(before) == '{';
    Slice after = slice_from(field->value, at + strlen("\\dbend"));
    slice_skip(&after, "}");
    if (at != NOT_FOUND && (is_letter(slice_last(before)) || is_letter(slice_at(after, 0)))) {
        Faults faults = {.context = context, .field = field};
        faults_add_beyond_repair(&faults, slice_part(field->value, at, at + strlen("\\dbend")));
        Slice word = faults_word(&faults);
        report_value(context, RULE_TEXT_LOST_CHARACTER, field, word,
                     "%s has \\dbend where a character was lost in conversion",
                     quoted(context, word));
    }
    return false;
}

// Embase writes quotation marks as null: The nullgreen wallnull of moss.
static Slice null_for_quotation_mark(Slice text) {
    size_t at = slice_find(text, "null");
    if (at == NOT_FOUND) {
        return SLICE("");
    }
    Slice quotation = slice_from(text, at + strlen("null"));
    size_t end = slice_find(quotation, "null");
    bool is_pair = end != NOT_FOUND && !is_letter(slice_at(text, at - 1)) &&
                   is_letter(slice_at(quotation, 0)) && is_letter(slice_at(quotation, end - 1)) &&
                   !is_letter(slice_at(quotation, end + strlen("null")));
    return is_pair ? slice_part(text, at, at + end + 2 * strlen("null")) : SLICE("");
}

// What Scopus and PubMed write for mathematics that they cannot show.
static Slice note_for_formula(Slice text) {
    static const char *const NOTES[] = {"[Formula presented]", "(Formula presented.)",
                                        "[Formula: see text]"};
    if (slice_find(text, "Formula") == NOT_FOUND) {
        return SLICE("");
    }
    for (size_t i = 0; i < COUNT(NOTES); i++) {
        size_t at = slice_find(text, NOTES[i]);
        if (at != NOT_FOUND) {
            return slice_part(text, at, at + strlen(NOTES[i]));
        }
    }
    return SLICE("");
}

static bool check_lost_in_title(const Context *context, const Field *field) {
    Slice part = null_for_quotation_mark(field->value);
    if (part.size > 0) {
        report_value(context, RULE_TEXT_LOST_CHARACTER, field, part,
                     "%s has null where quotation marks were lost in conversion",
                     quoted(context, part));
    } else if ((part = note_for_formula(field->value)).size > 0) {
        report_value(context, RULE_TEXT_LOST_CHARACTER, field, part,
                     "%s stands where a formula was lost in conversion", quoted(context, part));
    }
    return false;
}

// Only the exports of databases have these, and so the registries' records are spared the search.
const Check CHECK_LOST_IN_TITLE = {
    .rules = RULE_LIST(RULE_TEXT_LOST_CHARACTER),
    .roles = ROLES_INIT(ROLE_TITLE),
    .habits = BIT(HABIT_TEX) | BIT(HABIT_PLAIN_TEXT) | BIT(HABIT_TABLE),
    .check_field = check_lost_in_title,
};

const Check CHECK_LOST_IN_TEX = {
    .rules = RULE_LIST(RULE_TEXT_LOST_CHARACTER),
    .traits = BIT(TRAIT_TYPESET),
    .classes = HAS_BACKSLASH,
    .check_field = check_lost_in_tex,
};
