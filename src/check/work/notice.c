#include "check/work/notice.h"

static bool is_brace(char c) {
    return c == '{' || c == '}';
}

// Publishers mark the work itself in capitals. In small letters, the word begins a notice's title.
static ALWAYS_INLINE bool is_marked(Slice title, const char *word) {
    if (!slice_starts(title, word)) {
        return false;
    }
    title = slice_from(title, strlen(word));
    slice_take_while(&title, is_brace);
    if (slice_skip(&title, " ")) {
        slice_take_while(&title, is_brace);
        slice_skip(&title, "ARTICLE");
        slice_skip(&title, "CHAPTER");
        slice_take_while(&title, is_brace);
    }
    return slice_at(title, 0) == ':';
}

Notice notice_in_title(Slice title) {
    slice_take_while(&title, is_brace);
    if (is_marked(title, "RETRACTED") || slice_starts_folded(title, "[retracted]")) {
        return NOTICE_RETRACTED;
    }
    if (is_marked(title, "WITHDRAWN")) {
        return NOTICE_WITHDRAWN;
    }
    while (is_brace(slice_last(title)) || slice_last(title) == '.') {
        title.size--;
    }
    // Web of Science adds "(Retracted article. See vol. 9, pg. 1, 2020)".
    bool has_addition = slice_last(title) == ')' || slice_last(title) == ']';
    return has_addition && (slice_find_folded(title, "(retracted article") != NOT_FOUND ||
                            slice_ends_folded(title, "[retracted]") ||
                            slice_ends_folded(title, "(retracted)"))
               ? NOTICE_RETRACTED
               : NOTICE_NONE;
}

Notice notice_in_field(const Field *field) {
    switch (field_role(field)) {
    case ROLE_RETRACTION:
        return NOTICE_RETRACTED;
    case ROLE_WITHDRAWAL:
        return NOTICE_WITHDRAWN;
    case ROLE_CONCERN:
        return NOTICE_CONCERN;
    default:
        return NOTICE_NONE;
    }
}

static Notice own_notice_in(const Field *field) {
    if (field_has(field, TRAIT_RELATED)) {
        return NOTICE_NONE;
    }
    if (field_role(field) == ROLE_TYPE) {
        return slice_is(field->value, "Retracted Publication") ? NOTICE_RETRACTED : NOTICE_NONE;
    }
    return field_role(field) == ROLE_TITLE ? notice_in_title(field->value) : notice_in_field(field);
}

Notice notice_in_record(const Record *record, const Field **where) {
    Notice gravest = NOTICE_NONE;
    if (record_has_role(record, ROLE_REINSTATEMENT)) {
        return gravest;
    }
    EACH_FIELD (field, record) {
        Notice notice = roles_has(ROLES(NOTICE_ROLES, ROLE_TITLE), field_role(field))
                            ? own_notice_in(field)
                            : NOTICE_NONE;
        if (notice > gravest) {
            gravest = notice;
            *where = field;
        }
    }
    return gravest;
}
