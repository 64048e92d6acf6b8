// Fields that say nothing: empty ones, and those filled with "n/a" or the like.
#include "check/text/text.h"
#include "value/tex.h"

enum { LONGEST_PLACEHOLDER = 48 };

#define EVERY_ROLE (~(uint64_t)0)
#define PAGE_ROLES (BIT(ROLE_PAGES) | BIT(ROLE_FIRST_PAGE) | BIT(ROLE_LAST_PAGE))
#define NUMBER_ROLES                                                                               \
    (IDENTIFIER_ROLES | PAGE_ROLES | BIT(ROLE_VOLUME) | BIT(ROLE_ISSUE) | BIT(ROLE_PAGE_COUNT) |   \
     BIT(ROLE_ARTICLE_NUMBER))
#define DATE_ROLES (BIT(ROLE_DATE) | BIT(ROLE_YEAR) | BIT(ROLE_MONTH) | BIT(ROLE_DAY))

// In a number or a date, case does not matter. Elsewhere it does: Null, Todo, Nan and Na are names.
static const struct {
    Slice word;
    uint64_t roles;
} PLACEHOLDERS[] = {
    {SLICE_INIT("n/a"), EVERY_ROLE},
    {SLICE_INIT("N/A"), EVERY_ROLE},
    {SLICE_INIT("#N/A"), EVERY_ROLE},
    {SLICE_INIT("null"), EVERY_ROLE},
    {SLICE_INIT("NULL"), EVERY_ROLE},
    {SLICE_INIT("NaN"), EVERY_ROLE},
    {SLICE_INIT("None"), ~BIT(ROLE_NOTE)},
    {SLICE_INIT("undefined"), EVERY_ROLE},
    {SLICE_INIT("[object Object]"), EVERY_ROLE},
    {SLICE_INIT("Not applicable"), ~BIT(ROLE_NOTE)},
    {SLICE_INIT("Not Applicable"), ~BIT(ROLE_NOTE)},
    {SLICE_INIT("Not available"), ~BIT(ROLE_NOTE)},
    {SLICE_INIT("Not Available"), ~BIT(ROLE_NOTE)},
    {SLICE_INIT("FIXME"), EVERY_ROLE},
    {SLICE_INIT("TODO"), ~BIT(ROLE_FAMILY)},
    {SLICE_INIT("todo"), ~NAME_ROLES},
    {SLICE_INIT("tbd"), ~NAME_ROLES},
    {SLICE_INIT("TBD"), ~BIT(ROLE_GIVEN)},
    {SLICE_INIT("TBA"), ~BIT(ROLE_GIVEN)},
    {SLICE_INIT("NA"), ~(BIT(ROLE_GIVEN) | BIT(ROLE_FAMILY) | BIT(ROLE_TEXT) | BIT(ROLE_LANGUAGE))},
    {SLICE_INIT("n.a."), NUMBER_ROLES | DATE_ROLES},
    {SLICE_INIT("nil"), NUMBER_ROLES | DATE_ROLES},
    {SLICE_INIT("unknown"), NUMBER_ROLES},
    {SLICE_INIT("missing"), NUMBER_ROLES},
    {SLICE_INIT("pending"), NUMBER_ROLES},
    {SLICE_INIT("YYYY"), DATE_ROLES},
    {SLICE_INIT("YYYY-MM-DD"), DATE_ROLES},
    {SLICE_INIT("N.PAG"), PAGE_ROLES},
    {SLICE_INIT("No Pagination Specified"), PAGE_ROLES},
};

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
    bool ignores_case = field_is_among(field, NUMBER_ROLES | DATE_ROLES);
    for (size_t i = 0; i < COUNT(PLACEHOLDERS); i++) {
        Slice word = PLACEHOLDERS[i].word;
        if (word.size == text.size && field_is_among(field, PLACEHOLDERS[i].roles) &&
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
    bool may_be_roman = field_is_among(field, ~(IDENTIFIER_ROLES | DATE_ROLES));
    return text.size >= (may_be_roman ? 4 : 3) && slice_all(text, is_x) &&
           !field_has(field, TRAIT_EDTF);
}

static bool is_placeholder(const Context *context, const Field *field, Slice text) {
    // A catalogue's punctuation, and its dashes for unknown digits, follow rules of their own.
    if (slice_all(text, is_filler)) {
        return !format_has(context->record->format, HABIT_CATALOGUE);
    }
    return is_listed(field, text) || is_row_of_x(field, text) ||
           ((field->classes & HAS_HYPHEN) && field_is_among(field, NUMBER_ROLES) &&
            is_range_of_placeholders(field, text));
}

// 0000-0000, or what a template leaves: 10.1145/nnnnnnn.nnnnnnn, 978-1-4503-XXXX-X.
static bool is_blank_number(const Field *field) {
    Slice text = field->value;
    switch (field_role(field)) {
    case ROLE_DOI:
        return to_lower(slice_last(text)) >= 'n' &&
               (slice_ends_folded(text, "xxxxx") || slice_ends(text, "nnnnn"));
    case ROLE_ISBN:
        if (!is_digit(slice_last(text)) &&
            (slice_ends_folded(text, "xxxx-x") || slice_ends(text, "/YY/MM"))) {
            return true;
        }
        return slice_all(text, is_zero);
    case ROLE_YEAR:
        return slice_is(text, "19xx") || slice_is(text, "20xx");
    case ROLE_ISSN:
    case ROLE_STANDARD_NUMBER:
    case ROLE_ORCID:
    case ROLE_PMID:
        return slice_all(text, is_zero);
    default:
        return false;
    }
}

static bool is_required(const Record *record, const Field *field) {
    const char *const *required = record->type ? record->type->required : NULL;
    for (; required && *required; required++) {
        for (Slice names = slice_of(*required); names.size > 0;) {
            Slice name = slice_split(&names, '|');
            if (slice_equals_folded(name, field->name) ||
                (field->spec->alias && slice_is(name, field->spec->alias))) {
                return true;
            }
        }
    }
    return false;
}

// Without the field, the record might lack something, or inherit what the field was there to block.
static bool can_do_without(const Record *record, const Field *field) {
    return !record->owner && !field_group(field) && !(field->flags & FIELD_INDIRECT) &&
           !record_has_role(record, ROLE_LINK) && !is_required(record, field);
}

void check_empty_field(const Context *context, const Field *field) {
    if (!rule_is_on(context, RULE_FIELD_EMPTY) ||
        (field->flags & (FIELD_GROUP | FIELD_BARE | FIELD_DERIVED | FIELD_INDIRECT))) {
        return;
    }
    const Record *record = context->record;
    bool is_read = field_role(field) != ROLE_OTHER || format_has(record->format, HABIT_TEX);
    if (!is_read || field_has(field, TRAIT_LOCAL) ||
        field_is_among(field, BIT(ROLE_KEY) | BIT(ROLE_TYPE))) {
        return;
    }
    Finding *finding = report_span(context, RULE_FIELD_EMPTY, field, field->whole,
                                   "%s has no value", labelled(context, field));
    if (can_do_without(record, field)) {
        fix_by_removal(context, finding, FIX_SAFE, "Remove the field", field);
    }
}

static bool report_placeholder(const Context *context, const Field *field, Slice text) {
    Finding *finding =
        report_value(context, RULE_FIELD_PLACEHOLDER, field, text,
                     "%s holds the placeholder %s; give the real value or leave the field out",
                     labelled(context, field), quoted(context, text));
    if (can_do_without(context->record, field) && field_is_among(field, NUMBER_ROLES)) {
        fix_by_removal(context, finding, FIX_UNSAFE, "Remove the field", field);
    }
    return finding != NULL;
}

// Rules out most text by its first letter. The listed words in mixed case all begin with N.
static bool may_be_placeholder(const Field *field) {
    char first = field->value.data[0];
    if (!is_letter(first)) {
        return true;
    }
    bool is_mixed = (field->classes & HAS_UPPER) && (field->classes & HAS_LOWER);
    if (is_mixed && !field_is_among(field, NUMBER_ROLES | DATE_ROLES)) {
        return first == 'N';
    }
    first = to_lower(first);
    return first == 'f' || first == 'm' || first == 'n' || first == 'p' || first == 't' ||
           first == 'u' || first == 'x' || first == 'y';
}

// These two are kept out of line, so that other values do not pay for saving their registers.
__attribute__((noinline)) static bool check_short_words(const Context *context,
                                                        const Field *field) {
    Slice text = slice_trim(field->value);
    if ((field->classes & HAS_BRACE) && format_has(context->record->format, HABIT_TEX)) {
        text = tex_unwrap(text);
    }
    if (text.size == 0) {
        check_empty_field(context, field);
        return true;
    }
    return is_placeholder(context, field, text) && report_placeholder(context, field, text);
}

__attribute__((noinline)) static bool check_number(const Context *context, const Field *field) {
    return is_blank_number(field) && report_placeholder(context, field, field->value);
}

bool check_placeholder(const Context *context, const Field *field) {
    if (field->classes & HAS_DIGIT) {
        bool is_open_year = field_role(field) == ROLE_YEAR && slice_last(field->value) == 'x' &&
                            format_has(context->record->format, HABIT_TEX);
        return (is_open_year || field_is_among(field, IDENTIFIER_ROLES)) &&
               check_number(context, field);
    }
    return field->value.size <= LONGEST_PLACEHOLDER &&
           !(field->classes & (HAS_COMMA | HAS_NON_ASCII)) &&
           !field_is_among(field, BIT(ROLE_KEY) | BIT(ROLE_TYPE) | BIT(ROLE_LINK)) &&
           may_be_placeholder(field) && check_short_words(context, field);
}
