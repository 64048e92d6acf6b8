#include "check/field/misplaced.h"

#include "check/field/required.h"
#include "value/doi.h"
#include "value/identifier.h"
#include "value/pages.h"
#include "value/spelling.h"
#include "value/standard_number.h"

#define NUMBERING_ROLES PAGE_ROLES, ROLE_VOLUME, ROLE_ISSUE, ROLE_YEAR

Finding *report_misplaced(const Context *context, const Field *field, Slice part, const char *held,
                          const char *kind) {
    return report_value(context, RULE_FIELD_MISPLACED, field, part, "%s holds %s, which is %s; %s",
                        labelled(context, field), held, kind,
                        field_role(field) == ROLE_URL ? "put https://doi.org/ in front"
                                                      : "move it to its own field");
}

Finding *report_out_of_place(const Context *context, const Field *field, Slice part,
                             const char *kind) {
    return report_value(context, RULE_FIELD_MISPLACED, field, part,
                        "%s holds %s, which is %s and does not belong there",
                        labelled(context, field), quoted(context, part), kind);
}

static bool is_doi(Slice text) {
    WrittenDoi doi = doi_split(text);
    return doi.form == DOI_LINK || (doi_prefix_size(doi.name) >= sizeof "10.1000" &&
                                    doi_syntax(doi.name) == DOI_WELL_FORMED);
}

static bool is_link(Slice text) {
    return slice_starts(text, "https://") || slice_starts(text, "http://");
}

static bool is_arxiv(Slice text) {
    return slice_skip(&text, "arXiv:") && is_faultless(arxiv_fault(slice_trim(text)));
}

static bool is_long_isbn(Slice text) {
    Number number;
    return slice_starts(text, "97") && number_take(&text, &number) && text.size == 0 &&
           number.size == ISBN13_SIZE && number_is_valid(&number);
}

// Two numbers that cannot be a span of years.
static bool is_page_range(Slice text, Kind kind) {
    enum { FIRST_YEAR = 1000, FIRST_ARTICLE_YEAR = 1600, LAST_YEAR = 2100 };
    int64_t earliest = kind == KIND_ARTICLE || kind == KIND_PAPER ? FIRST_ARTICLE_YEAR : FIRST_YEAR;
    PageRange range;
    if (!pages_take(&text, &range) || text.size > 0) {
        return false;
    }
    int64_t first = slice_number(range.first);
    int64_t last = slice_number(range.last);
    return first > 0 && first < last && last != 9999 && (first < earliest || last > LAST_YEAR);
}

static const char *kind_among_numbering(Role role, Slice text, Kind kind) {
    if (is_doi(text)) {
        return "a DOI";
    }
    if (is_link(text) || slice_starts(text, "www.")) {
        return "a URL";
    }
    // A preprint's arXiv number is its report number, and one page number can be any digits.
    if (roles_has(ROLES(PAGE_ROLES), role) && is_arxiv(text)) {
        return "an arXiv number";
    }
    if (slice_find_byte(text, '-') != NOT_FOUND && is_long_isbn(text)) {
        return "an ISBN";
    }
    return role == ROLE_YEAR && is_page_range(text, kind) ? "a page range" : NULL;
}

// A link that is meant to lead to a DOI is for doi-syntax to judge.
static const char *kind_in_doi(Slice text) {
    if (is_link(text) && slice_find_folded(text, "doi") == NOT_FOUND && doi_find(text).size == 0) {
        return "a URL";
    }
    return is_arxiv(text)        ? "an arXiv number"
           : is_long_isbn(text)  ? "an ISBN"
           : issn_is_plain(text) ? "an ISSN"
                                 : NULL;
}

static const char *other_kind(const Record *record, const Field *field, Slice text) {
    Role role = field_role(field);
    if (role == ROLE_DOI) {
        return kind_in_doi(text);
    }
    if (role == ROLE_URL) {
        return doi_prefix_size(text) > 0 && is_doi(text) ? "a bare DOI" : NULL;
    }
    if (roles_has(ROLES(NUMBERING_ROLES), role)) {
        return kind_among_numbering(role, text, record_kind(record));
    }
    if (is_doi(text)) {
        return "a DOI";
    }
    bool wants_number = role == ROLE_ISBN || role == ROLE_ISSN;
    bool may_be_link =
        field_has(field, TRAIT_AS_URL) || slice_find(text, "://id.crossref.org/is") != NOT_FOUND;
    return wants_number && is_link(text) && !may_be_link ? "a URL" : NULL;
}

// The role of the field in which the text belongs, and the text as it is written there.
static Role home_of(Slice *text) {
    if (is_doi(*text)) {
        *text = doi_split(*text).name;
        return doi_is_plain(*text) ? ROLE_DOI : ROLE_OTHER;
    }
    return is_link(*text)         ? ROLE_URL
           : is_long_isbn(*text)  ? ROLE_ISBN
           : issn_is_plain(*text) ? ROLE_ISSN
                                  : ROLE_OTHER;
}

static void offer_move(const Context *context, Finding *finding, const Field *field, Slice text) {
    Role role = is_reported(finding) ? home_of(&text) : ROLE_OTHER;
    if (role == ROLE_OTHER || !can_do_without(context->record, field)) {
        return;
    }
    const Field *home = record_field(context->record, role);
    if (!home) {
        fix_by_moving(context, finding, FIX_UNSAFE, "Move it to its own field", field, role, text);
    } else if (slice_equals_folded(role == ROLE_DOI ? doi_split(home->value).name : home->value,
                                   text)) {
        fix_by_removal(context, finding, FIX_UNSAFE, "Remove it, since its own field has it",
                       field);
    }
}

// NASA ADS repeats a preprint's number as its page, for the styles that print no e-print.
static bool repeats_eprint(const Record *record, const Field *field, Slice text) {
    if (field_role(field) != ROLE_PAGES || !slice_skip(&text, "arXiv:")) {
        return false;
    }
    EACH_FIELD (other, record) {
        if (field_is_among(other, ROLES(ROLE_ARXIV, ROLE_IDENTIFIER)) &&
            slice_equals(other->value, text)) {
            return true;
        }
    }
    return false;
}

static bool check_kind(const Context *context, const Field *field) {
    Slice text = without_wrapping(field->value);
    const char *what =
        field_has(field, TRAIT_FREE) ? NULL : other_kind(context->record, field, text);
    if (!what) {
        return false;
    }
    Finding *finding = report_misplaced(context, field, text, quoted(context, text), what);
    if (repeats_eprint(context->record, field, text)) {
        finding = demote_to_note(context, finding);
    }
    if (field_role(field) == ROLE_URL && doi_is_plain(text)) {
        fix_value(context, finding, FIX_UNSAFE, "Make it a link", field, slice_head(text, 0),
                  SLICE("https://doi.org/"));
    } else if (field_role(field) != ROLE_URL) {
        offer_move(context, finding, field, text);
    }
    return true;
}

static bool check_link(const Context *context, const Field *field) {
    return slice_starts(field->value, "10.") == (field_role(field) == ROLE_URL) &&
           check_kind(context, field);
}

static bool check_numbering(const Context *context, const Field *field) {
    size_t shortest = field_role(field) == ROLE_YEAR ? strlen("11-19") : ISBN13_SIZE;
    return ((field->classes & HAS_SLASH) || field->value.size >= shortest) &&
           check_kind(context, field);
}

const Check CHECK_MISPLACED_IN_LINK = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(ROLE_DOI, ROLE_URL),
    .stage = STAGE_IDENTITY,
    .check_field = check_link,
};

const Check CHECK_MISPLACED_IN_NUMBERING = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(NUMBERING_ROLES),
    .stage = STAGE_IDENTITY,
    .check_field = check_numbering,
};

const Check CHECK_MISPLACED_LINK = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(ROLE_ISBN, ROLE_ISSN, ROLE_PMID, ROLE_ARXIV, ROLE_CONTAINER),
    .classes = HAS_SLASH,
    .stage = STAGE_IDENTITY,
    .check_field = check_kind,
};

// A web page may be named by its address, but no journal, publisher or place is.
static bool check_name(const Context *context, const Field *field) {
    const Record *record = context->record;
    Slice text = without_wrapping(field->value);
    bool is_name = field_role(field) == ROLE_TEXT ? field_has(field, TRAIT_PLACE)
                                                  : field_role(field) == ROLE_PUBLISHER ||
                                                        is_contribution(record_kind(record));
    if (!is_link(text) || !is_name || is_doi(text) || field_has(field, TRAIT_FREE) ||
        record->role == ROLE_REFERENCE) {
        return false;
    }
    Finding *finding = report_misplaced(context, field, text, quoted(context, text), "a URL");
    // bibtex needs a publisher for a book, and people give the address of one that has none.
    bool may_be_meant = field_role(field) == ROLE_PUBLISHER && record_is_tex(record);
    offer_move(context, may_be_meant ? demote_to_note(context, finding) : finding, field, text);
    return !may_be_meant;
}

const Check CHECK_LINK_AS_NAME = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(ROLE_TITLE, ROLE_CONTAINER, ROLE_PUBLISHER, ROLE_TEXT),
    .classes = HAS_SLASH,
    .never_with = HAS_SPACE,
    .stage = STAGE_IDENTITY,
    .check_field = check_name,
};

// Issues may be bound together, even a year's "1-12", but "123-145" is the pages that are lacking.
static bool check_range(const Context *context, const Field *field) {
    enum { MONTHS = 12, MOST_BOUND_TOGETHER = 6 };
    const Record *record = context->record;
    Slice text = bare_value(record, field);
    Slice rest = text;
    PageRange range;
    return record_kind(record) == KIND_ARTICLE && !roles_meet(record->roles, ROLES(PAGE_ROLES)) &&
           is_page_range(text, KIND_ARTICLE) && pages_take(&rest, &range) &&
           slice_number(range.first) > MONTHS && range.first.size + 1 >= range.last.size &&
           slice_number(range.last) - slice_number(range.first) > MOST_BOUND_TOGETHER &&
           report_misplaced(context, field, text, quoted(context, text), "a page range");
}

const Check CHECK_PAGES_AS_ISSUE = {
    .rules = RULE_LIST(RULE_FIELD_MISPLACED),
    .roles = ROLES_INIT(ROLE_ISSUE),
    .traits = BIT(TRAIT_LABELLED),
    .classes = HAS_HYPHEN,
    .stage = STAGE_IDENTITY,
    .check_field = check_range,
};
