// Values that stand in the wrong field: whole, or buried in the name of a journal or book.
#include "check/identifiers.h"

#include "check/pages/in_prose.h"
#include "check/value.h"
#include "value/doi.h"
#include "value/identifier.h"
#include "value/pages.h"
#include "value/spelling.h"

#define PAGE_ROLES (BIT(ROLE_PAGES) | BIT(ROLE_FIRST_PAGE) | BIT(ROLE_LAST_PAGE))
#define NUMBERING_ROLES (PAGE_ROLES | BIT(ROLE_VOLUME) | BIT(ROLE_ISSUE) | BIT(ROLE_YEAR))
#define CODE_ROLES (BIT(ROLE_ISBN) | BIT(ROLE_ISSN) | BIT(ROLE_PMID) | BIT(ROLE_ARXIV))

static bool is_doi(Slice text) {
    WrittenDoi doi = doi_split(text);
    return doi.form == DOI_LINK || (doi_prefix_size(doi.name) >= sizeof "10.1000" &&
                                    doi_syntax(doi.name) == DOI_WELL_FORMED);
}

static bool is_link(Slice text) {
    return slice_starts(text, "https://") || slice_starts(text, "http://");
}

static bool is_arxiv(Slice text) {
    return slice_skip(&text, "arXiv:") && verdict_is_valid(arxiv_judge(slice_trim(text)));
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

static const char *stranger_among_numbering(Role role, Slice text, Kind kind) {
    if (is_doi(text)) {
        return "a DOI";
    }
    if (is_link(text) || slice_starts(text, "www.")) {
        return "a URL";
    }
    // A preprint's arXiv number is its report number, and one page number can be any digits.
    if ((BIT(role) & PAGE_ROLES) && is_arxiv(text)) {
        return "an arXiv number";
    }
    if (slice_find_byte(text, '-') != NOT_FOUND && is_long_isbn(text)) {
        return "an ISBN";
    }
    return role == ROLE_YEAR && is_page_range(text, kind) ? "a page range" : NULL;
}

// A link that is meant to lead to a DOI is for doi-syntax to judge.
static const char *stranger_in_doi(Slice text) {
    if (is_link(text) && slice_find_folded(text, "doi") == NOT_FOUND && doi_find(text).size == 0) {
        return "a URL";
    }
    return is_arxiv(text)        ? "an arXiv number"
           : is_long_isbn(text)  ? "an ISBN"
           : issn_is_plain(text) ? "an ISSN"
                                 : NULL;
}

static const char *stranger(const Record *record, const Field *field, Slice text) {
    Role role = field_role(field);
    if (role == ROLE_DOI) {
        return stranger_in_doi(text);
    }
    if (role == ROLE_URL) {
        return doi_prefix_size(text) > 0 && is_doi(text) ? "a bare DOI" : NULL;
    }
    if (BIT(role) & NUMBERING_ROLES) {
        return stranger_among_numbering(role, text, record_kind(record));
    }
    if (is_doi(text)) {
        return "a DOI";
    }
    bool wants_number = role == ROLE_ISBN || role == ROLE_ISSN;
    bool may_be_link =
        field_has(field, TRAIT_AS_URL) || slice_find(text, "://id.crossref.org/is") != NOT_FOUND;
    return wants_number && is_link(text) && !may_be_link ? "a URL" : NULL;
}

// Kept out of line, so that other values do not pay for saving its registers.
__attribute__((noinline)) static bool check_stranger(const Context *context, const Field *field) {
    Slice text = without_wrapping(field->value);
    const char *what = field_has(field, TRAIT_FREE) ? NULL : stranger(context->record, field, text);
    if (!what) {
        return false;
    }
    Finding *finding =
        report_value(context, RULE_FIELD_MISPLACED, field, text, "%s holds %s, which is %s; %s",
                     labelled(context, field), quoted(context, text), what,
                     field_role(field) == ROLE_URL ? "put https://doi.org/ in front"
                                                   : "move it to its own field");
    if (field_role(field) == ROLE_URL && doi_is_plain(text)) {
        fix_value(context, finding, FIX_UNSAFE, "Make it a link", field, slice_head(text, 0),
                  SLICE("https://doi.org/"));
    }
    return finding != NULL;
}

bool check_misplaced(const Context *context, const Field *field) {
    Role role = field_role(field);
    bool has_slash = field->classes & HAS_SLASH;
    bool may_be;
    if (role == ROLE_DOI || role == ROLE_URL) {
        may_be = slice_starts(field->value, "10.") == (role == ROLE_URL);
    } else if (BIT(role) & NUMBERING_ROLES) {
        may_be = has_slash || field->value.size >= (role == ROLE_YEAR ? 5 : ISBN13_SIZE);
    } else {
        may_be = has_slash && (BIT(role) & (CODE_ROLES | BIT(ROLE_CONTAINER)));
    }
    return may_be && check_stranger(context, field);
}

static bool lacks(const Record *record, Roles roles) {
    for (; record; record = record->parent) {
        if (roles_meet(record->roles, roles)) {
            return false;
        }
    }
    return true;
}

static void report_buried(const Context *context, const Field *field, Slice part,
                          const char *what) {
    if (part.size > 0) {
        report_value(context, RULE_FIELD_BURIED, field, part,
                     "%s holds the %s %s, which belongs in a field of its own",
                     labelled(context, field), what, shown(context, part));
    }
}

void check_buried(const Context *context) {
    const Record *record = context->record;
    // A catalogue transcribes, and a reference has few fields to put things in.
    if (record->owner || record->damaged || format_has(record->format, HABIT_CATALOGUE)) {
        return;
    }
    const Field *field = record_field(record, ROLE_CONTAINER);
    if (!is_usable(field) || !(field->classes & HAS_DIGIT)) {
        return;
    }
    Slice rest = field->value;
    Number number;
    while (lacks(record, ROLES(ROLE_ISBN, ROLE_STANDARD_NUMBER)) &&
           take_number_from_prose(&rest, &number)) {
        if (number_kind(&number) == NUMBER_ISBN && number_is_valid(&number)) {
            report_buried(context, field, number.text, "ISBN");
        }
    }
    if ((field->classes & HAS_SLASH) && !record_has_role(record, ROLE_DOI)) {
        report_buried(context, field, doi_find(field->value), "DOI");
    }
    if ((field->classes & (HAS_HYPHEN | HAS_NON_ASCII)) &&
        !roles_meet(record->roles, ROLES(ROLE_PAGES, ROLE_FIRST_PAGE, ROLE_LAST_PAGE))) {
        Slice range = find_page_range(field->value);
        report_buried(context, field, range, "page range");
        check_range_in_prose(context, field, range);
    }
}
