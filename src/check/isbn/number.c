#include "check/isbn/number.h"

#include "value/word.h"

static RuleId format_rule(NumberKind kind) {
    return kind == NUMBER_ISSN ? RULE_ISSN_FORMAT : RULE_ISBN_FORMAT;
}

// Careful bibliographers copy a misprinted number and say so: "(invalid)", "[sic]".
static bool is_known_to_be_wrong(const Field *field, const Number *number) {
    Slice after = slice_trim(slice_between(slice_end(number->text), slice_end(field->value)));
    return (slice_skip(&after, "(") || slice_skip(&after, "[")) &&
           word_is_listed(slice_take_while(&after, is_letter), "sic invalid incorrect wrong");
}

bool check_check_digit(const Context *context, const Field *field, const Number *number) {
    if (number_is_valid(number) || is_known_to_be_wrong(field, number)) {
        return false;
    }
    NumberKind kind = number_kind(number);
    report_value(context, kind == NUMBER_ISSN ? RULE_ISSN_CHECKSUM : RULE_ISBN_CHECKSUM, field,
                 number->text, "%s %s has check digit %c, but its other digits give %c",
                 number_kind_name(kind), shown(context, number->text),
                 number->digits[number->size - 1], number_check_digit(number));
    return true;
}

// Nigeria's ISBN-10s begin with 978 too, but never go on with a group of one digit.
static bool is_cut_short(const Number *number) {
    return number_starts_as_long_isbn(number) && slice_at(number->text, 3) == '-' &&
           slice_at(number->text, 5) == '-' && !number_is_valid(number);
}

static const char *form_fault(const Context *context, const Number *number, NumberKind kind) {
    Arena *arena = &context->batch->arena;
    if (number->stray) {
        return arena_format(arena, "has the letter %c where a digit belongs", number->stray);
    }
    if (kind == NUMBER_ISBN && number->size == ISBN13_SIZE) {
        return number_kind(number) == NUMBER_ISMN
                   ? "starts with 979-0, which marks an ISMN for printed music"
                   : "has 13 digits, but does not start with 978 or 979";
    }
    if (kind == NUMBER_ISBN && is_cut_short(number)) {
        return "starts as an ISBN of 13 digits does, but has only 10";
    }
    bool lost_zeros = number_lost_zeros(number, kind == NUMBER_ISSN ? ISSN_SIZE : ISBN10_SIZE);
    return arena_format(arena, "has %zu digit%s, not %s%s", number->size,
                        number->size == 1 ? "" : "s", kind == NUMBER_ISSN ? "8" : "10 or 13",
                        lost_zeros ? "; a leading zero may have been lost" : "");
}

// Before 1970, British and American books had the same numbers without the leading zero.
static bool is_sbn(const Field *field, const Number *number) {
    Slice before = slice_trim(slice_between(field->value.data, number->text.data));
    return number->size == ISBN10_SIZE - 1 && number_lost_zeros(number, ISBN10_SIZE) &&
           (field_has(field, TRAIT_ISBD) || slice_is(word_at_end(before), "SBN"));
}

bool check_wrong_form(const Context *context, const Field *field, const Number *number,
                      NumberKind kind) {
    if (is_known_to_be_wrong(field, number) || (kind == NUMBER_ISBN && is_sbn(field, number))) {
        return false;
    }
    report_value(context, format_rule(kind), field, number->text, "%s %s %s",
                 number_kind_name(kind), shown(context, number->text),
                 form_fault(context, number, kind));
    return true;
}

// A catalogue stores ISBNs without hyphens, and those who give none mean to.
static bool may_be_ill_hyphenated(const Number *number) {
    return number->size == ISSN_SIZE || number->text.size > number->size;
}

static void check_hyphens(const Context *context, const Field *field, const Number *number) {
    NumberKind kind = number_kind(number);
    RuleId rule = number->has_odd_gap   ? format_rule(kind)
                  : kind == NUMBER_ISSN ? RULE_ISSN_HYPHENATION
                                        : RULE_ISBN_HYPHENATION;
    if (!is_worth_seeking(context, rule) ||
        !(number->has_odd_gap || may_be_ill_hyphenated(number))) {
        return;
    }
    char hyphenated[HYPHENATED_ROOM];
    bool is_known = number_hyphenate(number, hyphenated);
    const char *right = is_known ? hyphenated : number->digits;
    if (number->has_odd_gap || (is_known && !slice_is(number->text, right))) {
        Finding *finding = report_value(
            context, rule, field, number->text, "%s %s %s %s", number_kind_name(kind),
            shown(context, number->text),
            number->has_odd_gap ? "is not parted by plain hyphens; write" : "is properly written",
            right);
        fix_value(context, finding, FIX_SAFE, "Write the hyphens properly", field, number->text,
                  slice_of(right));
    }
}

bool check_number(const Context *context, const Field *field, const Number *number,
                  NumberKind kind) {
    if (number_kind(number) != kind || is_cut_short(number)) {
        return check_wrong_form(context, field, number, kind);
    }
    if (number_is_valid(number)) {
        check_hyphens(context, field, number);
        return false;
    }
    // Where the hyphens belong depends on the digits, but what they are does not.
    if (number->has_odd_gap && !is_known_to_be_wrong(field, number)) {
        report_value(context, format_rule(kind), field, number->text,
                     "%s %s is not parted by plain hyphens", number_kind_name(kind),
                     shown(context, number->text));
    }
    return check_check_digit(context, field, number);
}

bool check_short_value(const Context *context, const Field *field, Slice text, NumberKind kind) {
    Number number;
    Slice rest = text;
    if (is_digit(slice_at(text, 0)) && number_take(&rest, &number) && rest.size == 0) {
        return check_wrong_form(context, field, &number, kind);
    }
    // Older catalogue records give a binding without a number: "(pbk.) :".
    if (field_has(field, TRAIT_ISBD) && slice_at(text, 0) == '(') {
        return false;
    }
    report_value(context, format_rule(kind), field, text, "%s is not an %s, which has %s digits",
                 quoted(context, text), number_kind_name(kind),
                 kind == NUMBER_ISSN ? "8" : "10 or 13");
    return true;
}
