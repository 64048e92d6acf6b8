// The smaller identifiers, and fields that say themselves which kind they hold.
#include "value/identifier.h"
#include "check/identifiers.h"
#include "check/value.h"
#include "value/doi.h"
#include "value/spelling.h"

typedef struct {
    Role role;
    RuleId rule;
    const char *name;
    const char *label;
    const char *addresses; // how its links go on after the scheme; spaces separate them
    Verdict (*judge)(Slice text);
} Scheme;

static const Scheme SCHEMES[] = {
    {ROLE_ORCID, RULE_ORCID_INVALID, "ORCID iD", "orcid", "orcid.org/ sandbox.orcid.org/",
     orcid_judge},
    {ROLE_ROR, RULE_ROR_INVALID, "ROR ID", "ror", "ror.org/", ror_judge},
    {ROLE_ARXIV, RULE_ARXIV_INVALID, "arXiv number", "arxiv", "arxiv.org/abs/", arxiv_judge},
    {ROLE_PMID, RULE_PMID_INVALID, "PMID", "pmid",
     "pubmed.ncbi.nlm.nih.gov/ ncbi.nlm.nih.gov/pubmed/", pmid_judge},
    {ROLE_PMCID, RULE_PMCID_INVALID, "PMCID", "pmcid",
     "pmc.ncbi.nlm.nih.gov/articles/ ncbi.nlm.nih.gov/pmc/articles/", pmcid_judge},
    {ROLE_ISMN, RULE_ISMN_INVALID, "ISMN", "ismn", "", ismn_judge},
    {ROLE_CODEN, RULE_CODEN_INVALID, "CODEN", "coden", "", coden_judge},
};

static bool is_label_end(char c) {
    return c == ':' || is_space(c);
}

static bool skip_label(Slice *text, const char *label) {
    Slice rest = *text;
    // MARC puts the source of a number in brackets, and OpenAIRE puts it in a path.
    const char *closer = slice_skip(&rest, "(")                                       ? ")"
                         : slice_skip(&rest, "info:eu-repo/semantics/altIdentifier/") ? "/"
                                                                                      : NULL;
    slice_skip(&rest, "urn:");
    if (!slice_skip(&rest, label) ||
        !(closer ? slice_skip(&rest, closer) : slice_take_while(&rest, is_label_end).size > 0)) {
        return false;
    }
    slice_take_while(&rest, is_space);
    *text = rest;
    return true;
}

static bool skip_address(Slice *text, const Scheme *scheme) {
    Slice rest = *text;
    if (!slice_skip(&rest, "https://")) {
        slice_skip(&rest, "http://");
    }
    slice_skip(&rest, "www.");
    for (Slice addresses = slice_of(scheme->addresses); addresses.size > 0;) {
        Slice address = slice_split(&addresses, ' ');
        if (slice_equals_folded(slice_head(rest, address.size), address)) {
            *text = slice_from(rest, address.size);
            return true;
        }
    }
    return false;
}

static bool report_verdict(const Context *context, const Field *field, const Scheme *scheme,
                           Slice text, Verdict verdict) {
    if (verdict.fault) {
        return report_value(context, scheme->rule, field, text, "%s %s %s", scheme->name,
                            quoted(context, text), verdict.fault);
    }
    return report_value(context, scheme->rule, field, text,
                        "%s %s has check digit%s %s, but the rest of it gives %s", scheme->name,
                        shown(context, text), verdict.given[1] ? "s" : "", verdict.given,
                        verdict.right);
}

static bool check_scheme(const Context *context, const Field *field, const Scheme *scheme,
                         Slice text) {
    Slice bare = text;
    skip_label(&bare, scheme->label);
    const char *start = bare.data;
    if (skip_address(&bare, scheme)) {
        Slice address = slice_between(start, bare.data);
        if (skip_address(&bare, scheme)) {
            Finding *finding =
                report_value(context, scheme->rule, field, text, "%s %s has its address twice",
                             scheme->name, quoted(context, text));
            fix_value(context, finding, FIX_SAFE, "Remove one address", field, address, SLICE(""));
            return finding != NULL;
        }
        bare.size -= slice_last(bare) == '/';
    }
    Verdict verdict = scheme->judge(bare);
    return !verdict_is_valid(verdict) && report_verdict(context, field, scheme, text, verdict);
}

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
    return check_identifiers_in_text(context, field);
}

static bool check_any_kind(const Context *context, const Field *field, Slice text) {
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
        if (skip_label(&rest, SCHEMES[i].label) || skip_address(&rest, &SCHEMES[i]) ||
            (SCHEMES[i].role == ROLE_ARXIV && record_is_tex(context->record) &&
             looks_like_arxiv(text))) {
            return check_scheme(context, field, &SCHEMES[i], text);
        }
    }
    return check_unlabelled(context, field, text);
}

bool check_identifier(const Context *context, const Field *field) {
    Slice text = without_wrapping(field->value);
    for (size_t i = 0; i < COUNT(SCHEMES); i++) {
        if (SCHEMES[i].role == field_role(field)) {
            return check_scheme(context, field, &SCHEMES[i], text);
        }
    }
    return check_any_kind(context, field, text);
}
