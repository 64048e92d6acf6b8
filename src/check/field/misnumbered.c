// Words and dates that stand where the number of a volume or an issue belongs.
#include "check/field/misplaced.h"
#include "check/field/numbering.h"
#include "value/date.h"

static bool is_no_letter(char c) {
    return !is_letter(c);
}

// "March", "March 2018", or as Scopus cuts it, "2020-Octob". "3 March" is issue 3.
static bool is_month(Slice text, Role role) {
    Slice before = slice_take_while(&text, is_no_letter);
    Slice word = slice_take_while(&text, is_letter);
    slice_take_while(&text, is_no_letter);
    return text.size == 0 && (before.size == 0 || role == ROLE_VOLUME) &&
           part_is_known(month_named(word));
}

// A publisher may name its issues by months, and biblatex has `issue` for such names.
static bool wants_number(const Record *record, const Field *field) {
    return field_has(field, TRAIT_LABELLED) && record->role == ROLE_RECORD &&
           (record_is_tex(record) || field_role(field) == ROLE_VOLUME ||
            record_has_role(record, ROLE_VOLUME));
}

// Mendeley takes "Icsai" from the "(ICSAI)" at the head of a paper.
static bool is_name_of_meeting(const Record *record, Slice text) {
    char word[16] = {0};
    const Field *host = record_field(record, ROLE_CONTAINER);
    if (!host || text.size < 3 || text.size >= sizeof word || !is_upper(text.data[0]) ||
        !slice_all(slice_from(text, 1), is_lower)) {
        return false;
    }
    for (size_t i = 0; i < text.size; i++) {
        word[i] = to_upper(text.data[i]);
    }
    return slice_find(host->value, word) != NOT_FOUND && names_meeting(host->value);
}

static bool is_status(Slice text) {
    static const char *const STATUSES[] = {
        "submitted",   "accepted",     "in press",       "ahead of print", "ahead-of-print",
        "forthcoming", "to appear",    "online first",   "early access",   "early view",
        "in prep",     "under review", "advance online", "im druck",       "sous presse",
        "en prensa",   "no prelo",     "in stampa",      "в печати"};
    for (size_t i = 0; text.size >= strlen("in prep") && i < COUNT(STATUSES); i++) {
        if (slice_find_folded(text, STATUSES[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// A style prints "vol. in press" or "no. March", and the words stay when the article has long had
// its numbers.
static bool check_words(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = bare_value(record, field);
    if (field_has(field, TRAIT_FREE)) {
        return false;
    }
    const char *what = NULL;
    if (wants_number(record, field) && is_month(text, field_role(field))) {
        what = "a date";
    } else if (wants_number(record, field) && is_name_of_meeting(record, text)) {
        return report_out_of_place(context, field, text, "the name of the meeting");
    } else if (!(field->classes & HAS_DIGIT) && record_kind(record) == KIND_ARTICLE &&
               is_status(text)) {
        what = "a status of publication";
    }
    return what && report_misplaced(context, field, text, quoted(context, text), what);
}

const Check CHECK_WORDS_AS_NUMBER = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(ROLE_VOLUME, ROLE_ISSUE),
    .classes = HAS_LOWER | HAS_UPPER | HAS_NON_ASCII,
    .stage = STAGE_IDENTITY,
    .check_field = check_words,
};
