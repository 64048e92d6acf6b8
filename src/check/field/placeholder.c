#include "check/field/placeholder.h"

#include "base/scan.h"
#include "check/field/required.h"

#define NUMBER_ROLES                                                                               \
    IDENTIFIER_ROLES, PAGE_ROLES, ROLE_VOLUME, ROLE_ISSUE, ROLE_PAGE_COUNT, ROLE_ARTICLE_NUMBER

enum { LONGEST_PLACEHOLDER = 48 };

#define ANYWHERE ROLES_BUT_INIT(ROLE_OTHER)

// In a number or a date, case does not matter. Elsewhere it does: Null, Todo, Nan and Na are names.
// clang-format off
#define PLACEHOLDERS(WORD)                                                                         \
    WORD("n/a", ANYWHERE)                                                                          \
    WORD("N/A", ANYWHERE)                                                                          \
    WORD("#N/A", ANYWHERE)                                                                         \
    WORD("null", ANYWHERE)                                                                         \
    WORD("NULL", ANYWHERE)                                                                         \
    WORD("NaN", ANYWHERE)                                                                          \
    WORD("undefined", ANYWHERE)                                                                    \
    WORD("[object Object]", ANYWHERE)                                                              \
    WORD("[No author name available]", ANYWHERE)                                                   \
    WORD("[No title available]", ANYWHERE)                                                         \
    WORD("FIXME", ANYWHERE)                                                                        \
    WORD("None", ROLES_BUT_INIT(ROLE_NOTE))                                                        \
    WORD("Not applicable", ROLES_BUT_INIT(ROLE_NOTE))                                              \
    WORD("Not Applicable", ROLES_BUT_INIT(ROLE_NOTE))                                              \
    WORD("Not available", ROLES_BUT_INIT(ROLE_NOTE))                                               \
    WORD("Not Available", ROLES_BUT_INIT(ROLE_NOTE))                                               \
    WORD("TODO", ROLES_BUT_INIT(ROLE_FAMILY))                                                      \
    WORD("todo", ROLES_BUT_INIT(NAME_ROLES))                                                       \
    WORD("tbd", ROLES_BUT_INIT(NAME_ROLES))                                                        \
    WORD("TBD", ROLES_BUT_INIT(ROLE_GIVEN))                                                        \
    WORD("TBA", ROLES_BUT_INIT(ROLE_GIVEN))                                                        \
    WORD("NA", ROLES_BUT_INIT(ROLE_GIVEN, ROLE_FAMILY, ROLE_TEXT, ROLE_LANGUAGE))                  \
    WORD("n.a.", ROLES_INIT(NUMBER_ROLES, DATE_ROLES))                                             \
    WORD("nil", ROLES_INIT(NUMBER_ROLES, DATE_ROLES))                                              \
    WORD("unknown", ROLES_INIT(NUMBER_ROLES))                                                      \
    WORD("missing", ROLES_INIT(NUMBER_ROLES))                                                      \
    WORD("pending", ROLES_INIT(NUMBER_ROLES))                                                      \
    WORD("YYYY", ROLES_INIT(DATE_ROLES))                                                           \
    WORD("YYYY-MM-DD", ROLES_INIT(DATE_ROLES))                                                     \
    WORD("Journal Name", ROLES_INIT(ROLE_CONTAINER))                                               \
    WORD("Unknown Journal", ROLES_INIT(ROLE_CONTAINER))                                            \
    WORD("Conference Name", ROLES_INIT(ROLE_CONTAINER))                                            \
    WORD("Publisher", ROLES_INIT(ROLE_PUBLISHER))                                                  \
    WORD("Publisher Name", ROLES_INIT(ROLE_PUBLISHER))                                             \
    WORD("No Title", ROLES_INIT(ROLE_TITLE))                                                       \
    WORD("Untitled Document", ROLES_INIT(ROLE_TITLE))                                              \
    WORD("Just a moment...", ROLES_INIT(ROLE_TITLE))                                               \
    WORD("N.PAG", ROLES_INIT(PAGE_ROLES))                                                          \
    WORD("No Pagination Specified", ROLES_INIT(PAGE_ROLES))
// clang-format on

// One of 64 bits, by a word's first, second or last byte in either case and its size. The compiler
// works out those of the whole list, and they rule out most text before the list is searched.
#define WORD_BIT(first, size) BIT((((size_t)(first)&31) * 13 + (size)) % 64)
#define OR_FIRST(word, ...) | WORD_BIT((word)[0], sizeof(word) - 1)
#define OR_SECOND(word, ...) | WORD_BIT((word)[1], sizeof(word) - 1)
#define OR_LAST(word, ...) | WORD_BIT((word)[sizeof(word) - 2], sizeof(word) - 1)
#define ROW(word, ...) {SLICE_INIT(word), __VA_ARGS__},

static const struct {
    Slice word;
    Roles roles;
} WORDS[] = {PLACEHOLDERS(ROW)};

static bool may_be_listed(Slice text) {
    return text.size > 1 && (WORD_BIT(text.data[0], text.size) & (0 PLACEHOLDERS(OR_FIRST))) &&
           (WORD_BIT(text.data[1], text.size) & (0 PLACEHOLDERS(OR_SECOND))) &&
           (WORD_BIT(slice_last(text), text.size) & (0 PLACEHOLDERS(OR_LAST)));
}

static bool is_dash(char c) {
    return c == '-' || c == ' ';
}

static bool is_filler(char c) {
    return is_dash(c) || c == '?' || c == '.' || c == '_';
}

static bool is_x(char c) {
    return c == 'x' || c == 'X';
}

static bool is_zero(char c) {
    return c == '0' || is_dash(c);
}

static bool is_listed(const Field *field, Slice text) {
    if (!may_be_listed(text)) {
        return false;
    }
    bool ignores_case = field_is_among(field, ROLES(NUMBER_ROLES, DATE_ROLES));
    for (size_t i = 0; i < COUNT(WORDS); i++) {
        Slice word = WORDS[i].word;
        if (word.size == text.size && field_is_among(field, WORDS[i].roles) &&
            (ignores_case ? slice_equals_folded(word, text) : slice_equals(word, text))) {
            return true;
        }
    }
    return false;
}

// None-None, xxx--xxx, or XXXX-XXXX.
static bool is_range_of_placeholders(const Field *field, Slice text) {
    Slice first = slice_trim(slice_split(&text, '-'));
    slice_take_while(&text, is_dash);
    return slice_equals(first, text) &&
           (is_listed(field, first) || (first.size > 1 && slice_all(first, is_x)));
}

// XXX is a number in a volume or a page, and XXXX is how EDTF writes an unknown year.
static bool is_row_of_x(const Field *field, Slice text) {
    bool may_be_roman = field_is_among(field, ROLES_BUT(IDENTIFIER_ROLES, DATE_ROLES));
    return text.size >= (may_be_roman ? 4 : 3) && slice_all(text, is_x) &&
           !field_has(field, TRAIT_EDTF);
}

static bool is_placeholder(const Context *context, const Field *field, Slice text) {
    // A catalogue's punctuation, and its dashes for unknown digits, follow rules of their own.
    if (slice_all(text, is_filler)) {
        return !format_has(context->record->format, HABIT_CATALOGUE);
    }
    return is_listed(field, text) || is_row_of_x(field, text) ||
           ((field->classes & HAS_HYPHEN) && field_is_among(field, ROLES(NUMBER_ROLES)) &&
            is_range_of_placeholders(field, text));
}

static bool is_roman(char c) {
    return c != '\0' && strchr("IVLC", to_upper(c));
}

// A run of at least `fewest` X's in one case, which is no part of a roman number.
static bool has_row_of_x(Slice text, size_t fewest) {
    const char *end = slice_end(text);
    for (const char *at = text.data; (at = scan_to(at, end, 'x', 'X', 'X')) < end;) {
        const char *start = at;
        while (at < end && *at == *start) {
            at++;
        }
        if ((size_t)(at - start) >= fewest && !(start > text.data && is_roman(start[-1])) &&
            !(at < end && is_roman(*at))) {
            return true;
        }
    }
    return false;
}

// Mendeley gives this DOI, which is that of a summary by the IPCC, to files that it cannot
// identify.
static bool is_doi_for_unknown(const Record *record, Slice doi) {
    const Field *title =
        slice_is(doi, "10.1017/CBO9781107415324.004") ? record_field(record, ROLE_TITLE) : NULL;
    return title && slice_find_folded(title->value, "summary") == NOT_FOUND &&
           slice_find_folded(title->value, "climate") == NOT_FOUND &&
           slice_find(title->value, "IPCC") == NOT_FOUND;
}

// 0000-0000, or what a template leaves: 10.1145/nnnnnnn.nnnnnnn, 978-1-4503-XXXX-X.
static bool is_blank_number(const Record *record, const Field *field) {
    Slice text = field->value;
    switch (field_role(field)) {
    case ROLE_DOI:
        return has_row_of_x(text, 4) || (slice_last(text) == 'n' && slice_ends(text, "nnnnn")) ||
               is_doi_for_unknown(record, text);
    case ROLE_URL:
        return has_row_of_x(text, 5);
    case ROLE_ARXIV:
    case ROLE_PMCID:
        return has_row_of_x(text, 3);
    case ROLE_ISBN:
        return has_row_of_x(text, 3) || slice_ends(text, "/YY/MM") || slice_all(text, is_zero) ||
               slice_is(text, "0123456789"); // its check digit happens to be right
    case ROLE_YEAR:
        return (slice_is(text, "19xx") || slice_is(text, "20xx")) && record_is_tex(record);
    default:
        return slice_all(text, is_zero) || has_row_of_x(text, 3);
    }
}

Finding *report_placeholder_part(const Context *context, const Field *field, Slice part) {
    return report_value(context, RULE_FIELD_PLACEHOLDER, field, part,
                        "%s holds the placeholder %s; give the real value or leave the field out",
                        labelled(context, field), quoted(context, part));
}

static bool report_placeholder(const Context *context, const Field *field, Slice text) {
    Finding *finding = report_placeholder_part(context, field, text);
    if (can_do_without(context->record, field) && field_is_among(field, ROLES(NUMBER_ROLES))) {
        fix_by_removal(context, finding, FIX_UNSAFE, "Remove the field", field);
    }
    return true;
}

// A blank value is for field-empty to report, and is no more fit to be judged than a placeholder.
static bool check_words(const Context *context, const Field *field) {
    Slice text = bare_value(context->record, field);
    return text.size == 0 ||
           (is_placeholder(context, field, text) && report_placeholder(context, field, text));
}

static bool check_placeholder(const Context *context, const Field *field) {
    return field->value.size <= LONGEST_PLACEHOLDER && check_words(context, field);
}

static bool check_number(const Context *context, const Field *field) {
    // Without digits, a short value has been seen as a word.
    bool is_judged = !(field->classes & HAS_DIGIT) && is_placeholder(context, field, field->value);
    return !is_judged && is_blank_number(context->record, field) &&
           report_placeholder(context, field, field->value);
}

// Publishers give volume 0 to what is not yet in an issue, and exporters to what they do not know.
static bool check_zero(const Context *context, const Field *field) {
    const Record *record = context->record;
    return slice_is(field->value, "0") && record_kind(record) == KIND_ARTICLE &&
           !format_has(record->format, HABIT_REGISTRY) &&
           report_placeholder(context, field, field->value);
}

const Check CHECK_PLACEHOLDER_VOLUME = {
    .rules = RULE_LIST(RULE_FIELD_PLACEHOLDER),
    .roles = ROLES_INIT(ROLE_VOLUME),
    .classes = HAS_DIGIT,
    .stage = STAGE_IDENTITY,
    .check_field = check_zero,
};

const Check CHECK_PLACEHOLDER = {
    .rules = RULE_LIST(RULE_FIELD_PLACEHOLDER),
    .roles = ROLES_BUT_INIT(ROLE_KEY, ROLE_TYPE, ROLE_LINK),
    .never_with = HAS_DIGIT | HAS_COMMA | HAS_NON_ASCII,
    .stage = STAGE_IDENTITY,
    .check_field = check_placeholder,
};

const Check CHECK_PLACEHOLDER_NUMBER = {
    .rules = RULE_LIST(RULE_FIELD_PLACEHOLDER),
    .roles = ROLES_INIT(ROLE_DOI, ROLE_ISBN, ROLE_ISSN, ROLE_STANDARD_NUMBER, ROLE_ORCID, ROLE_PMID,
                        ROLE_YEAR, ROLE_URL, ROLE_ARXIV, ROLE_PMCID),
    .classes = HAS_DIGIT | HAS_SLASH,
    .stage = STAGE_IDENTITY,
    .check_field = check_number,
};
