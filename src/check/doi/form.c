#include "check/doi/form.h"

#include "base/utf8.h"
#include "value/doi.h"
#include "value/spelling.h"

// The DOI that a faulty value surely means, or nothing: one inside a publisher's link, or one that
// is written twice.
static Slice intended_doi(Slice name, DoiSyntax syntax) {
    Slice found = doi_find(name);
    if (syntax == DOI_NO_PREFIX) {
        return slice_end(found) == slice_end(name) && doi_is_plain(found) ? found : (Slice){0};
    }
    Slice second = doi_find(slice_between(slice_end(found), slice_end(name)));
    bool is_twice = syntax == DOI_SEVERAL && found.data == name.data &&
                    slice_end(second) == slice_end(name) && slice_equals(found, second) &&
                    name.size <= 2 * found.size + 2;
    return is_twice ? found : (Slice){0};
}

static bool report_syntax(const Context *context, const Field *field, Slice text, Slice name,
                          DoiSyntax syntax) {
    static const char *const FAULTS[] = {
        [DOI_NO_PREFIX] = "does not start with \"10.\" and a registrant's number",
        [DOI_NO_SUFFIX] = "lacks a \"/\" and a suffix after the registrant's number",
        [DOI_SEVERAL] = "is more than one DOI",
        [DOI_HAS_SPACE] = "has white space inside",
    };
    Slice intended = intended_doi(name, syntax);
    const char *advice = intended.size > 0       ? "; write "
                         : syntax == DOI_SEVERAL ? "; keep the work's own"
                                                 : "";
    Finding *finding =
        report_value(context, RULE_DOI_SYNTAX, field, text, "DOI %s %s%s%s", quoted(context, text),
                     FAULTS[syntax], advice, shown(context, intended));
    if (intended.size > 0) {
        fix_value(context, finding, FIX_UNSAFE, "Keep the DOI alone", field, text, intended);
    }
    return true;
}

// Whether the text can go into any file as it is.
static bool is_harmless(Slice name) {
    return utf8_find_invalid(name) == NOT_FOUND &&
           !(classify_bytes(name) & (HAS_CONTROL | HAS_SPACE | HAS_BRACE | HAS_BACKSLASH));
}

static void report_front(const Context *context, const Field *field, WrittenDoi doi, Slice name) {
    Slice text = slice_between(doi.front.data, slice_end(doi.name));
    Finding *finding =
        report_value(context, RULE_DOI_NOT_BARE, field, text, "DOI has %s in front; write %s alone",
                     quoted(context, slice_trim(doi.front)), shown(context, name));
    // In a link, ? and # may begin something that is no part of the DOI.
    bool is_sure = doi.form == DOI_LABELLED ||
                   (doi.form == DOI_LINK && slice_find_byte(doi.name, '?') == NOT_FOUND &&
                    slice_find_byte(doi.name, '#') == NOT_FOUND);
    FixSafety safety = is_sure ? FIX_SAFE : FIX_UNSAFE;
    const char *title = doi.form == DOI_LABELLED ? "Remove the label" : "Remove the resolver";
    if (doi.form == DOI_LABELLED || slice_find_byte(doi.name, '%') == NOT_FOUND) {
        fix_value(context, finding, safety, title, field, doi.front, SLICE(""));
    } else if (is_harmless(name)) {
        fix_value(context, finding, safety, title, field, text, name);
    }
}

static const char *doubt_in_words(unsigned doubts) {
    static const struct {
        unsigned doubts;
        const char *words;
    } DOUBTS[] = {
        {DOUBT_HYPHEN | DOUBT_DASH, "has a dash that only looks like the ASCII hyphen"},
        {DOUBT_ENTITY, "has an HTML entity left in it"},
        {DOUBT_PERCENT, "has a link's percent-encoding left in it"},
        {DOUBT_PREFIX_TWICE, "has its prefix twice"},
        {DOUBT_FINAL_STOP, "ends in punctuation, probably a sentence's"},
        {DOUBT_PAGE_NAME, "ends in the name of a web page"},
        {DOUBT_UNDERSCORE, "has a hyphen where Springer's chapters have an underscore"},
        {DOUBT_BRACKET, "has a bracket without its partner"},
    };
    for (size_t i = 0; i < COUNT(DOUBTS); i++) {
        if (doubts & DOUBTS[i].doubts) {
            return DOUBTS[i].words;
        }
    }
    return "has a registrant's number of fewer than four digits";
}

// Returns whether the DOI is in doubt in a way that comparisons cannot see past.
static bool check_doubts(const Context *context, const Field *field, Slice written, Slice name) {
    unsigned doubts = doi_doubts(name, NULL);
    if (!doubts) {
        return false;
    }
    Buffer mended = {0};
    doi_doubts(name, &mended);
    Slice right = buffer_slice(&mended);
    bool can_mend = !(doubts & (DOUBT_BRACKET | DOUBT_SHORT_PREFIX)) &&
                    doi_syntax(right) == DOI_WELL_FORMED && is_harmless(right);
    Finding *finding = report_value(
        context, RULE_DOI_SUSPECT, field, written, "DOI %s %s%s%s%s", quoted(context, written),
        doubt_in_words(doubts), can_mend ? "; write " : "", can_mend ? shown(context, right) : "",
        can_mend && (doubts & DOUBT_DASH) ? ", unless the dash was two hyphens" : "");
    if (can_mend) {
        fix_value(context, finding, FIX_UNSAFE, "Mend the DOI", field, written, right);
    }
    buffer_free(&mended);
    return !can_mend;
}

// Where TeX never sees the DOI, its escapes end up in the link.
static void check_escapes(const Context *context, const Field *field, Slice written) {
    bool is_tex = record_is_tex(context->record);
    if (!(field->classes & (HAS_BACKSLASH | HAS_BRACE)) ||
        (is_tex ? !field_has(field, TRAIT_VERBATIM) : slice_find(written, "\\_") == NOT_FOUND)) {
        return;
    }
    Buffer plain = {0};
    append_without_tex(written, &plain);
    if (plain.size < written.size) {
        Finding *finding =
            report_value(context, is_tex ? RULE_DOI_ESCAPED : RULE_DOI_SUSPECT, field, written,
                         "DOI %s is taken letter by letter, so its TeX breaks the link; write %s",
                         quoted(context, written), shown(context, buffer_slice(&plain)));
        fix_value(context, finding, is_tex ? FIX_SAFE : FIX_UNSAFE, "Remove the TeX", field,
                  written, buffer_slice(&plain));
    }
    buffer_free(&plain);
}

void check_resolver(const Context *context, const Field *field, Slice front) {
    if (slice_is_folded(front, "http://doi.org/") || slice_is_folded(front, "http://dx.doi.org/") ||
        slice_is_folded(front, "https://dx.doi.org/")) {
        Finding *finding =
            report_value(context, RULE_DOI_LEGACY_URL, field, front,
                         "%s is an old address; write https://doi.org/", shown(context, front));
        fix_value(context, finding, FIX_SAFE, "Use https://doi.org/", field, front,
                  SLICE("https://doi.org/"));
    }
}

static DoiSyntax syntax_in_field(const Field *field, WrittenDoi doi, Slice name, bool may_be_link) {
    DoiSyntax syntax = doi_syntax(name);
    // A link may give a shortDOI without its "10/".
    bool is_short = may_be_link && doi.form == DOI_LINK && slice_all(name, is_alphanumeric);
    // Some were registered with a whole link as their suffix.
    bool is_registered_so = syntax == DOI_SEVERAL && field_has(field, TRAIT_REGISTERED) &&
                            !(field->classes & (HAS_SPACE | HAS_COMMA));
    return is_short || is_registered_so ? DOI_WELL_FORMED : syntax;
}

// A shortDOI has no vowels, and no digits that look like letters.
static bool is_short_doi_byte(char c) {
    return is_alphanumeric(c) && !strchr("aeiouyl01", to_lower(c));
}

static bool report_short_link(const Context *context, const Field *field, WrittenDoi doi) {
    Slice text = slice_between(doi.front.data, slice_end(doi.name));
    Finding *finding =
        report_value(context, RULE_DOI_NOT_BARE, field, text, "DOI has %s in front; write 10/%s",
                     quoted(context, doi.front), shown(context, doi.name));
    fix_value(context, finding, FIX_UNSAFE, "Remove the resolver", field, doi.front, SLICE("10/"));
    return true;
}

static bool check_name(const Context *context, const Field *field, WrittenDoi doi, Slice name,
                       bool may_be_link) {
    if (doi.form == DOI_LINK && !may_be_link && slice_all(doi.name, is_short_doi_byte)) {
        return report_short_link(context, field, doi);
    }
    DoiSyntax syntax = syntax_in_field(field, doi, name, may_be_link);
    if (syntax != DOI_WELL_FORMED) {
        Slice text = slice_between(doi.front.data, slice_end(doi.name));
        return report_syntax(context, field, text, name, syntax);
    }
    if (doi.form != DOI_BARE && !may_be_link) {
        report_front(context, field, doi, name);
    } else if (doi.form == DOI_LINK) {
        check_resolver(context, field, doi.front);
    }
    // However odd it looks, this is the name that the registry knows.
    if (field_has(field, TRAIT_REGISTERED)) {
        return false;
    }
    check_escapes(context, field, doi.name);
    return check_doubts(context, field, doi.name, name);
}

bool check_doi_text(const Context *context, const Field *field, Slice text, bool may_be_link) {
    WrittenDoi doi = doi_split(text);
    Buffer name = {0};
    doi_append_name(doi, record_is_tex(context->record), &name);
    bool is_faulty = check_name(context, field, doi, buffer_slice(&name), may_be_link);
    buffer_free(&name);
    return is_faulty;
}

static bool check_doi(const Context *context, const Field *field) {
    if (doi_is_plain(field->value)) {
        return false;
    }
    Slice text = without_wrapping(field->value);
    if (field_has(field, TRAIT_ISBD)) {
        size_t qualifier = slice_find(text, " (");
        text = slice_head(text, slice_ends(text, " ;") || slice_ends(text, " :")
                                    ? smaller(qualifier, text.size - 2)
                                    : qualifier);
    }
    return check_doi_text(context, field, text, field_has(field, TRAIT_AS_URL));
}

const Check CHECK_DOI = {
    .rules = RULE_LIST(DOI_FORM_RULES),
    .roles = ROLES_INIT(ROLE_DOI),
    .check_field = check_doi,
};
