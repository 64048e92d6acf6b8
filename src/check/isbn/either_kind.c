// Fields that hold an ISBN, an ISSN or some other number, and do not say which.
#include "check/duplicate/numbers.h"
#include "check/isbn/in_prose.h"
#include "check/isbn/number.h"

// The field may hold a report's or a patent's number too, so the form must leave no doubt.
static bool is_standard(const Record *record, const Field *field, const Number *number) {
    Slice before = slice_between(field->value.data, number->text.data);
    Slice after = slice_between(slice_end(number->text), slice_end(field->value));
    Kind kind = record_kind(record);
    if (number_kind(number) == NUMBER_NONE || number_kind(number) == NUMBER_ISMN ||
        (before.size > 0 && strchr("-/.", slice_last(before))) || slice_at(after, 0) == '/') {
        return false;
    }
    if (number->size == ISBN13_SIZE || slice_starts(after, " (IS") || slice_starts(before, "IS")) {
        return true;
    }
    if (is_upper(slice_last(before)) || kind == KIND_REPORT) {
        return false;
    }
    if (number->size == ISSN_SIZE) {
        return number->hyphens ? number->hyphens == 1 && !is_digit(number->text.data[4])
                               : kind == KIND_ARTICLE;
    }
    return number->hyphens ? number->hyphens == 3 : kind == KIND_BOOK || kind == KIND_CHAPTER;
}

// What a number of the wrong length was meant to be, where its hyphens or prefix leave no doubt.
static NumberKind kind_meant(const Record *record, const Field *field, const Number *number) {
    Slice after = slice_between(slice_end(number->text), slice_end(field->value));
    if (number->text.data != field->value.data || number_kind(number) != NUMBER_NONE ||
        (after.size > 0 && !slice_starts(after, " ("))) {
        return NUMBER_NONE;
    }
    bool has_prefix = slice_starts(number->text, "978") || slice_starts(number->text, "979");
    if (has_prefix && number->size >= ISBN13_SIZE - 2 && number->size <= ISBN13_SIZE + 1) {
        return NUMBER_ISBN;
    }
    bool is_near_issn = number->size == ISSN_SIZE - 1 || number->size == ISSN_SIZE + 1;
    return is_near_issn && number->hyphens == 1 && record_kind(record) == KIND_ARTICLE
               ? NUMBER_ISSN
               : NUMBER_NONE;
}

static bool check_standard_number(const Context *context, const Field *field) {
    if (issn_is_plain(field->value)) {
        return false;
    }
    Slice list = field->value;
    Number number;
    if (field_has(field, TRAIT_FREE) &&
        !(number_take(&list, &number) && number.text.size == field->value.size)) {
        return check_numbers_in_prose(context, field);
    }
    bool is_faulty = false;
    for (list = field->value; number_take(&list, &number);) {
        if (is_standard(context->record, field, &number)) {
            is_faulty |= check_number(context, field, &number, number_kind(&number));
        } else if (kind_meant(context->record, field, &number) != NUMBER_NONE) {
            is_faulty |= check_wrong_form(context, field, &number,
                                          kind_meant(context->record, field, &number));
        }
    }
    if (field->value.size > (size_t)2 * ISSN_SIZE) {
        check_repeated_numbers(context, field, field->value);
    }
    return is_faulty;
}

const Check CHECK_STANDARD_NUMBER = {
    .rules = RULE_LIST(NUMBER_RULES, RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_STANDARD_NUMBER),
    .check_field = check_standard_number,
};
