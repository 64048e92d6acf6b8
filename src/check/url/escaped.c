// TeX's escapes in a link, where they are taken letter by letter.
#include "check/check.h"
#include "check/faults.h"
#include "value/spelling.h"

// Mendeley and DBLP write {\_}, \_ and {~}. A brace alone may belong to the address.
static size_t escape_size(Slice text, char *meant) {
    static const char *const TILDES[] = {"{\\~{}}", "\\~{}", "{~}", "$\\sim$",
                                         "{\\textasciitilde}"};
    for (size_t i = 0; i < COUNT(TILDES); i++) {
        if (slice_starts(text, TILDES[i])) {
            *meant = '~';
            return strlen(TILDES[i]);
        }
    }
    size_t braces = text.data[0] == '{' && slice_at(text, 3) == '}';
    *meant = slice_at(text, braces + 1);
    return text.data[braces] == '\\' && *meant && strchr("_&%#~$", *meant) ? 2 + 2 * braces : 0;
}

static bool check_escapes(const Context *context, const Field *field) {
    Faults faults = {.context = context, .field = field};
    bool is_literal = field_has(field, TRAIT_VERBATIM) || !record_is_tex(context->record);
    bool has_braces = false;
    for (Slice rest = without_wrapping(field->value); rest.size > 0;) {
        char meant;
        size_t size = escape_size(rest, &meant);
        if (size > 0) {
            faults_add(&faults, slice_head(rest, size),
                       field_has(field, TRAIT_VERBATIM) ? FIX_SAFE : FIX_UNSAFE,
                       (Slice){&meant, 1});
            has_braces |= size > 2;
        }
        rest = slice_from(rest, larger(size, 1));
    }
    // Under bibtex, hyperref undoes a backslash, but nothing removes the braces.
    if (faults.count > 0 && (is_literal || has_braces)) {
        Finding *finding = report_value(
            context, RULE_URL_ESCAPED, field, faults.first,
            "a URL is taken letter by letter, so %s breaks the link; write %s%s",
            shown(context, faults.first), shown(context, faults_mended(&faults, faults.first)),
            faults_others(&faults));
        faults_fix(&faults, finding, "Remove the TeX");
    }
    return false;
}

const Check CHECK_URL_ESCAPES = {
    .rules = RULE_LIST(RULE_URL_ESCAPED),
    .roles = ROLES_INIT(ROLE_URL),
    .classes = HAS_BACKSLASH | HAS_BRACE,
    .check_field = check_escapes,
};
