// Titles and names of journals that were cut off, or cut out of a citation with its punctuation.
#include "check/check.h"
#include "check/faults.h"

static bool has_ellipsis(const Field *field, Slice text) {
    // A title may trail off on purpose, but hardly a long one, and after a space.
    enum { LONG_TITLE = 80 };
    if (field_is_among(field, ROLES(TITLE_ROLES))) {
        return text.size > LONG_TITLE && slice_ends(text, " …");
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

// A catalogue has punctuation of its own, and a cited reference keeps that of its list.
static bool is_transcribed(const Record *record, const Field *field) {
    return record->role == ROLE_REFERENCE || format_has(record->format, HABIT_CATALOGUE) ||
           field_has(field, TRAIT_ISBD);
}

static bool check_fragment(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = bare_value(record, field);
    if (is_alphanumeric(slice_at(text, 0)) && is_alphanumeric(slice_last(text)) &&
        !(field->classes & HAS_BACKSLASH)) {
        return false;
    }
    if (is_transcribed(record, field) || text.size < 4) {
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

// What a site adds to the title in a browser's tab or a list of results; or nothing.
static Slice label_of_site(Slice text) {
    static const Slice FRONTS[] = {SLICE_INIT("(PDF) "), SLICE_INIT("[PDF] "),
                                   SLICE_INIT("[HTML] ")};
    static const Slice ENDS[] = {
        SLICE_INIT(" - ScienceDirect"),    SLICE_INIT(" - PubMed"),
        SLICE_INIT(" - Google Scholar"),   SLICE_INIT(" - Google Books"),
        SLICE_INIT(" | SpringerLink"),     SLICE_INIT(" | IEEE Xplore"),
        SLICE_INIT(" | Semantic Scholar"), SLICE_INIT(" | Request PDF"),
    };
    for (size_t i = 0; !is_letter(slice_at(text, 0)) && i < COUNT(FRONTS); i++) {
        if (slice_equals(slice_head(text, FRONTS[i].size), FRONTS[i])) {
            return slice_head(text, FRONTS[i].size);
        }
    }
    for (size_t i = 0; i < COUNT(ENDS); i++) {
        Slice end = slice_from(text, text.size - ENDS[i].size);
        if (slice_last(end) == slice_last(ENDS[i]) && slice_equals(end, ENDS[i])) {
            return end;
        }
    }
    return SLICE("");
}

static void check_site(const Context *context, const Field *field, Slice text) {
    Slice label = label_of_site(text);
    if (label.size > 0) {
        Finding *finding = report_value(
            context, RULE_TEXT_FRAGMENT, field, label, "%s has %s from a web page; remove it",
            labelled(context, field), quoted(context, slice_trim(label)));
        fix_value(context, finding, FIX_UNSAFE, "Remove the site's label", field, label, SLICE(""));
    }
}

// `rest` starts at a round bracket. An interval, (a, b], closes with another kind.
static bool is_left_open(Slice rest) {
    return slice_find_byte(rest, ')') == NOT_FOUND && is_letter(slice_at(rest, 1)) &&
           slice_find_byte(rest, ']') == NOT_FOUND && slice_find(rest, "）") == NOT_FOUND;
}

// "Moss , ferns" is from a PDF file, and "Moss:: ferns" from joining a title to its subtitle.
static bool is_stray(Slice text, size_t at) {
    char before = slice_at(text, at - 1);
    return before == (text.data[at] == ',' ? ' ' : ':') && is_letter(slice_at(text, at - 2)) &&
           slice_at(text, at + 1) == ' ';
}

static void check_marks(const Context *context, const Field *field, Slice text) {
    // In TeX a space may end a command, and means nothing in mathematics.
    bool is_plain = !(field->classes & (HAS_BACKSLASH | HAS_TEX_SPECIAL));
    Faults faults = {.context = context, .field = field};
    const char *end = slice_end(text);
    const char *bracket = NULL;
    for (const char *at = text.data; (at = scan_to(at, end, ',', ':', '(')) < end; at++) {
        if (*at == '(' && slice_last(slice_between(text.data, at)) != '\\') {
            bracket = at;
        } else if (is_plain && *at != '(' && is_stray(text, (size_t)(at - text.data))) {
            faults_add(&faults, (Slice){at - 1, 2}, FIX_UNSAFE, (Slice){at, 1});
        }
    }
    if (faults.count > 0) {
        Finding *finding =
            report_value(context, RULE_TEXT_FRAGMENT, field, faults.first, "%s has %s%s",
                         labelled(context, field),
                         faults.first.data[0] == ' ' ? "a space before a comma" : "a colon twice",
                         faults_others(&faults));
        faults_fix(&faults, finding, "Mend the punctuation");
    }
    if (bracket && is_left_open(slice_between(bracket, end)) && !has_ellipsis(field, text)) {
        report_value(context, RULE_TEXT_FRAGMENT, field, slice_between(bracket, end),
                     "%s does not close the bracket of %s; was it cut short?",
                     labelled(context, field), quoted(context, slice_between(bracket, end)));
    }
}

static bool check_inside(const Context *context, const Field *field) {
    if (is_transcribed(context->record, field) || field_has(field, TRAIT_VARIANT)) {
        return false;
    }
    Slice text = bare_value(context->record, field);
    if (field_role(field) == ROLE_TITLE) {
        check_site(context, field, text);
    }
    check_marks(context, field, text);
    return false;
}

const Check CHECK_FRAGMENT_INSIDE = {
    .rules = RULE_LIST(RULE_TEXT_FRAGMENT),
    .roles = ROLES_INIT(ROLE_TITLE, ROLE_CONTAINER),
    .habits = BIT(HABIT_TEX) | BIT(HABIT_PLAIN_TEXT) | BIT(HABIT_TABLE),
    .classes = HAS_SPACE,
    .check_field = check_inside,
};
