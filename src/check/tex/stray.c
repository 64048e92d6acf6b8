// TeX in a format that has none.
#include "check/check.h"
#include "check/faults.h"
#include "value/tex.h"
#include "value/word.h"

// The size of leading mathematics, or 0. Prices have a digit or a space after their sign, or a
// currency before it.
static size_t formula_size(Slice before, Slice text) {
    size_t size = slice_find_byte(slice_from(text, 1), '$');
    Slice inside = slice_part(text, 1, size + 1);
    if (size == NOT_FOUND || size == 0 || is_digit(slice_at(text, size + 2))) {
        return 0;
    }
    bool has_tex = slice_find_byte(inside, '\\') != NOT_FOUND ||
                   slice_find_byte(inside, '^') != NOT_FOUND ||
                   slice_find_byte(inside, '_') != NOT_FOUND;
    bool is_plain_formula = !is_letter(slice_last(before)) && is_letter(inside.data[0]) &&
                            slice_find_byte(inside, ' ') == NOT_FOUND;
    return has_tex || is_plain_formula ? size + 2 : 0;
}

// Of the commands, only those that a path or a stray backslash does not make.
static bool is_command(Slice name, Slice after) {
    if (tex_accent(name)) {
        return slice_at(after, 0) == '{' ||
               (!is_letter(name.data[0]) && !slice_is(name, "\"") && !slice_is(name, "'") &&
                is_letter(slice_at(after, 0))) ||
               (!is_letter(name.data[0]) && after.size > 0 && strchr("aeiouAEIOU", after.data[0]));
    }
    return slice_is(name, "&") || slice_is(name, "%") || slice_starts(name, "text") ||
           word_is_listed(name, "emph mathrm mbox") ||
           (tex_symbol(name) && !tex_needs_math(name) && slice_at(after, 0) == '}');
}

// The size of the TeX that starts `text`, or 0.
static size_t tex_size(const Record *record, Slice before, Slice text) {
    Slice rest = text;
    if (text.data[0] == '$') {
        return format_has(record->format, HABIT_PLAIN_TEXT) ? formula_size(before, text) : 0;
    }
    if (text.data[0] == '\\') {
        Slice name = tex_take_command(&rest);
        return name.size > 0 && is_command(name, rest) ? text.size - rest.size : 0;
    }
    // Braces that protect a capital: {E}urope.
    return text.data[0] == '{' && is_upper(slice_at(text, 1)) && slice_at(text, 2) == '}' &&
                   is_lower(slice_at(text, 3))
               ? 3
               : 0;
}

// Registries and repositories show TeX's mathematics, and JATS has an element for it.
static bool has_mathematics(Slice text) {
    return slice_find_byte(text, '$') != NOT_FOUND || slice_find(text, "\\(") != NOT_FOUND ||
           slice_find(text, "math") != NOT_FOUND;
}

static bool check_stray_tex(const Context *context, const Field *field) {
    const Record *record = context->record;
    if (record_is_tex(record) || format_has(record->format, HABIT_CATALOGUE) ||
        field_has(field, TRAIT_VARIANT) ||
        (has_mathematics(field->value) && !format_has(record->format, HABIT_PLAIN_TEXT))) {
        return false;
    }
    Faults faults = {.context = context, .field = field};
    for (Slice rest = field->value; rest.size > 0;) {
        size_t size = tex_size(record, value_before(field, rest), rest);
        if (size > 0) {
            faults_add_beyond_repair(&faults, slice_head(rest, size));
        }
        rest = slice_from(rest, larger(size, 1));
    }
    if (faults.count > 0) {
        report_value(context, RULE_TEX_STRAY, field, faults.first,
                     "%s in %s is TeX, which this format prints as it stands%s",
                     quoted(context, faults_word(&faults)), labelled(context, field),
                     faults_others(&faults));
    }
    return false;
}

const Check CHECK_STRAY_TEX = {
    .rules = RULE_LIST(RULE_TEX_STRAY),
    .roles = ROLES_INIT(NAME_ROLES, HEADING_ROLES, ROLE_CITATION),
    .classes = HAS_BACKSLASH | HAS_BRACE | HAS_TEX_SPECIAL,
    .check_field = check_stray_tex,
};
