// Titles and names of journals that were cut off, or cut out of a citation with its punctuation.
#include "check/check.h"

static bool has_ellipsis(const Field *field, Slice text) {
    // A title may trail off on purpose.
    if (field_is_among(field, ROLES(TITLE_ROLES))) {
        return false;
    }
    // A zero-width space may have been copied from the page too.
    text.size -= slice_ends(text, "\u200B") ? strlen("\u200B") : 0;
    return slice_ends(text, "…") || slice_starts(text, "…") || slice_ends(text, " ...") ||
           slice_starts(text, "... ") || slice_ends(text, "\\ldots");
}

// Not the comma of TeX's thin space, or the semicolon of an entity.
static bool ends_in_punctuation(const Field *field, Slice text) {
    char last = slice_last(text);
    return slice_at(text, text.size - 2) != '\\' &&
           (last == ',' || (last == ';' && !(field->classes & (HAS_AMPERSAND | HAS_TEX_SPECIAL))));
}

static bool check_fragment(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = bare_value(record, field);
    if (is_alphanumeric(slice_at(text, 0)) && is_alphanumeric(slice_last(text)) &&
        !(field->classes & HAS_BACKSLASH)) {
        return false;
    }
    // A catalogue has punctuation of its own, and a cited reference keeps that of its list.
    if (record->role == ROLE_REFERENCE || format_has(record->format, HABIT_CATALOGUE) ||
        field_has(field, TRAIT_ISBD) || text.size < 4) {
        return false;
    }
    if (has_ellipsis(field, text)) {
        report_value(context, RULE_TEXT_FRAGMENT, field, text,
                     "%s %s is cut short, as in a list of search results; give all of it",
                     labelled(context, field), quoted(context, text));
    } else if (ends_in_punctuation(field, text) && !field_has(field, TRAIT_VARIANT)) {
        Slice mark = slice_from(text, text.size - 1);
        Finding *finding =
            report_value(context, RULE_TEXT_FRAGMENT, field, mark,
                         "%s ends in a %s; remove it, or add what is missing",
                         labelled(context, field), mark.data[0] == ',' ? "comma" : "semicolon");
        fix_value(context, finding, FIX_UNSAFE, "Remove the punctuation", field, mark, SLICE(""));
    }
    return false;
}

const Check CHECK_FRAGMENT = {
    .rules = RULE_LIST(RULE_TEXT_FRAGMENT),
    .roles = ROLES_INIT(HEADING_ROLES),
    .classes = HAS_COMMA | HAS_SEMICOLON | HAS_SPACE,
    .check_field = check_fragment,
};
