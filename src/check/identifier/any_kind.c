// Fields that may hold any identifier. Each goes to the checks of the kind that it shows.
#include "check/doi/form.h"
#include "check/identifier/scheme.h"
#include "check/isbn/in_prose.h"
#include "check/isbn/numbers.h"
#include "check/url/invalid.h"
#include "value/doi.h"
#include "value/spelling.h"

static const Scheme *const SCHEMES[] = {&ORCID_SCHEME, &ROR_SCHEME,  &ARXIV_SCHEME, &PMID_SCHEME,
                                        &PMCID_SCHEME, &ISMN_SCHEME, &CODEN_SCHEME};

// In BibTeX, an e-print with no archive named is arXiv's if it has that shape: 2101.00001.
static bool looks_like_arxiv(Slice text) {
    bool has_date = slice_take_while(&text, is_digit).size == 4 && slice_skip(&text, ".");
    size_t serial = slice_take_while(&text, is_digit).size;
    return has_date && (serial == 4 || serial == 5) && (text.size == 0 || text.data[0] == 'v');
}

// Repositories mix links, DOIs and ISBNs with numbers of their own, and label none of them.
static bool check_unlabelled(const Context *context, const Field *field, Slice text) {
    if (!field_has(field, TRAIT_RELATED)) {
        if (slice_starts(text, "http")) {
            return check_url(context, field);
        }
        if (doi_prefix_size(text) >= strlen("10.1000/")) {
            return check_doi_text(context, field, text, true);
        }
        Number number;
        Slice rest = text;
        if (number_take(&rest, &number) && number.text.size == text.size &&
            number.size == ISBN13_SIZE && number_kind(&number) == NUMBER_ISBN) {
            return check_check_digit(context, field, &number);
        }
    }
    return check_numbers_in_prose(context, field);
}

static bool check_any_kind(const Context *context, const Field *field) {
    Slice text = without_wrapping(field->value);
    if (slice_ends(text, " [doi]")) {
        return check_doi_text(context, field, slice_head(text, text.size - strlen(" [doi]")), true);
    }
    DoiForm form = doi_split(text).form;
    if (form == DOI_LABELLED || form == DOI_LINK) {
        return check_doi_text(context, field, text, true);
    }
    Slice rest = text;
    if (skip_label(&rest, "doi")) {
        return check_doi_text(context, field, rest, true);
    }
    bool is_isbn = skip_label(&rest, "isbn");
    if ((is_isbn || skip_label(&rest, "issn")) && is_digit(slice_at(rest, 0))) {
        return check_numbers(context, field, rest, is_isbn ? NUMBER_ISBN : NUMBER_ISSN);
    }
    for (size_t i = 0; i < COUNT(SCHEMES); i++) {
        rest = text;
        if (skip_label(&rest, SCHEMES[i]->label) || skip_address(&rest, SCHEMES[i]) ||
            (SCHEMES[i] == &ARXIV_SCHEME && record_is_tex(context->record) &&
             looks_like_arxiv(text))) {
            return check_scheme(context, field, SCHEMES[i], text);
        }
    }
    return check_unlabelled(context, field, text);
}

const Check CHECK_ANY_IDENTIFIER = {
    .rules = RULE_LIST(DOI_FORM_RULES, NUMBER_LIST_RULES, RULE_URL_INVALID, RULE_ORCID_INVALID,
                       RULE_ROR_INVALID, RULE_ARXIV_INVALID, RULE_PMID_INVALID, RULE_PMCID_INVALID,
                       RULE_ISMN_INVALID, RULE_CODEN_INVALID),
    .roles = ROLES_INIT(ROLE_IDENTIFIER),
    .check_field = check_any_kind,
};
