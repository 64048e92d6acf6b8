// A thesis that is entered as an article, with its degree for a journal.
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

static bool check_thesis(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = field->value;
    if (record_kind(record) != KIND_ARTICLE || field_has(field, TRAIT_VARIANT) ||
        record->role != ROLE_RECORD) {
        return false;
    }
    if (names_thesis(text, "thesis") || names_thesis(text, "dissertation")) {
        report_value(context, RULE_TYPE_MISMATCH, field, text,
                     "%s %s names a thesis, but the type is %s; give it the type of a thesis",
                     labelled(context, field), quoted(context, text),
                     quoted(context, record->type_name));
    }
    return false;
}

const Check CHECK_THESIS_AS_ARTICLE = {
    .rules = RULE_LIST(RULE_TYPE_MISMATCH),
    .roles = ROLES_INIT(ROLE_CONTAINER),
    .check_field = check_thesis,
};
