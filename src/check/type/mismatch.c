// A thesis or a part of a book that is entered as an article, as its journal shows.
#include "check/check.h"
#include "value/word.h"

// "Thesis Eleven" and "Dissertation Abstracts International" are journals.
static bool names_thesis(Slice text, const char *noun) {
    size_t at = slice_find(text, noun + 1) - 1;
    Slice before = slice_head(text, at);
    Slice after = slice_from(text, at + strlen(noun));
    if (to_lower(slice_at(text, at)) != noun[0] || is_letter(slice_last(before)) ||
        is_letter(slice_at(after, 0))) {
        return false;
    }
    before = slice_trim(before);
    bool stands_alone = before.size == 0 && (after.size == 0 || strchr(",.;:", after.data[0]) ||
                                             slice_starts(after, " ("));
    before.size -= slice_last(before) == '.';
    bool has_degree = word_is_listed(
        word_at_end(before), "phd d dphil doctoral master masters s msc sc ms ma bachelor "
                             "bachelors bsc diploma honours honors habilitation unpublished");
    return stands_alone || has_degree;
}

static bool names_thesis_in_other_language(Slice text) {
    static const Slice OPENINGS[] = {
        SLICE_INIT("Bachelorarbeit"),
        SLICE_INIT("Diplomarbeit"),
        SLICE_INIT("Doktorarbeit"),
        SLICE_INIT("Masterarbeit"),
        SLICE_INIT("Habilitationsschrift"),
        SLICE_INIT("Proefschrift"),
        SLICE_INIT("Tese de "),
        SLICE_INIT("Tesi di "),
        SLICE_INIT("Tesis de "),
        SLICE_INIT("Tesis doctoral"),
        SLICE_INIT("Thèse de "),
        SLICE_INIT("Dissertação de "),
        SLICE_INIT("Диссертация"),
    };
    for (size_t i = 0; i < COUNT(OPENINGS); i++) {
        if (text.data[0] == OPENINGS[i].data[0] &&
            slice_equals_folded(slice_head(text, OPENINGS[i].size), OPENINGS[i])) {
            return true;
        }
    }
    return false;
}

// "In A. Berg, ed., Mosses". "In Vivo" is a journal.
static bool names_edited_book(Slice text) {
    static const char *const MARKS[] = {", ed.", ", eds", ", editor", "(ed.", "(eds"};
    if (!slice_starts_folded(text, "in ") && !slice_starts_folded(text, "in: ")) {
        return false;
    }
    for (size_t i = 0; i < COUNT(MARKS); i++) {
        if (slice_find_folded(text, MARKS[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

static bool check_journal(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = field->value;
    if (record_kind(record) != KIND_ARTICLE || field_has(field, TRAIT_VARIANT) ||
        record->role != ROLE_RECORD) {
        return false;
    }
    if (names_thesis(text, "thesis") || names_thesis(text, "dissertation") ||
        names_thesis_in_other_language(text)) {
        report_value(context, RULE_TYPE_MISMATCH, field, text,
                     "%s %s names a thesis, but the type is %s; give it the type of a thesis",
                     labelled(context, field), quoted(context, text),
                     quoted(context, record->type_name));
    } else if (names_edited_book(text)) {
        report_value(context, RULE_TYPE_MISMATCH, field, text,
                     "%s %s names an edited book, but the type is %s; give it the type of a "
                     "chapter or a conference paper",
                     labelled(context, field), quoted(context, text),
                     quoted(context, record->type_name));
    }
    return false;
}

const Check CHECK_OTHER_WORK_AS_ARTICLE = {
    .rules = RULE_LIST(RULE_TYPE_MISMATCH),
    .roles = ROLES_INIT(ROLE_CONTAINER),
    .check_field = check_journal,
};
