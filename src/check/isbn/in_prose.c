#include "check/isbn/in_prose.h"

#include "check/isbn/number.h"
#include "value/word.h"

static bool is_label_filler(char c) {
    return is_space(c) || c == ':' || c == '~' || c == '}' || c == '{';
}

static bool is_medium_byte(char c) {
    return is_letter(c) || c == '.' || c == '-';
}

static bool is_number_byte(char c) {
    return is_digit(c) || c == '-';
}

// `at` is the N of what may be a label.
static bool read_labelled(Slice text, size_t at, Number *number) {
    Slice before = slice_head(text, at + 1);
    NumberKind kind = slice_ends(before, "ISBN")   ? NUMBER_ISBN
                      : slice_ends(before, "ISSN") ? NUMBER_ISSN
                                                   : NUMBER_NONE;
    if (kind == NUMBER_NONE) {
        return false;
    }
    Slice rest = slice_from(text, at + 1);
    if (!slice_skip(&rest, "-13") && !slice_skip(&rest, "-10")) {
        slice_skip(&rest, "-L");
    }
    slice_skip(&rest, "s");
    slice_take_while(&rest, is_label_filler);
    // A medium may stand before the number: ISBN (print) 0306406152.
    if (slice_skip(&rest, "(")) {
        slice_take_while(&rest, is_medium_byte);
        slice_skip(&rest, ")");
        slice_take_while(&rest, is_label_filler);
    }
    return is_digit(slice_at(rest, 0)) && number_take(&rest, number) && number_kind(number) == kind;
}

// `at` is a hyphen, which may be the one before a check digit. Ten digits could be anything, unless
// the hyphens are exactly where the agency puts them.
static bool read_hyphenated(Slice text, size_t at, Number *number) {
    enum { SHORTEST = sizeof "0-306-40615" - 1, LONGEST = sizeof "978-0-306-40615" - 1 };
    char after = slice_at(text, at + 2);
    if (at < SHORTEST || is_alphanumeric(after) || after == '-' || after == '_' || after == '/') {
        return false;
    }
    size_t start = at;
    while (at - start <= LONGEST && is_number_byte(slice_at(text, start - 1))) {
        start--;
    }
    // Within a DOI or a URL, the digits are right even if they make no ISBN.
    char before = slice_at(text, start - 1);
    Slice rest = slice_part(text, start, at + 2);
    char hyphenated[HYPHENATED_ROOM];
    return at - start >= SHORTEST && (start == 0 || is_space(before) || strchr("([{~,;", before)) &&
           number_take(&rest, number) && number_kind(number) == NUMBER_ISBN && rest.size == 0 &&
           (number->size == ISBN13_SIZE
                ? number->hyphens >= 3
                : number_hyphenate(number, hyphenated) && slice_is(number->text, hyphenated));
}

bool take_number_from_prose(Slice *text, Number *number) {
    const char *end = slice_end(*text);
    for (const char *at = text->data; (at = scan_to(at, end, 'N', '-', '-')) < end; at++) {
        size_t index = (size_t)(at - text->data);
        if (*at == 'N' ? read_labelled(*text, index, number)
                       : read_hyphenated(*text, index, number)) {
            *text = slice_between(slice_end(number->text), end);
            return true;
        }
    }
    return false;
}

// A note may be there to say that the number is wrong: "Incorrect ISSN 0378-5956 on the cover".
static bool warns_of_error(const Field *field) {
    static const char *const STEMS[] = {"incorrect", "erron", "in error", "invalid",
                                        "misprint",  "wrong", "falsch",   "fehlerhaft"};
    for (size_t i = 0; field_role(field) == ROLE_NOTE && i < COUNT(STEMS); i++) {
        if (slice_find_folded(field->value, STEMS[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// A catalogue has fields for the numbers that a cataloguer knows to be wrong.
static bool is_listed_as_wrong(const Record *record, const Number *number) {
    enum { MOST_FIELDS = 256 }; // they stand near the start, and a huge record must not be slow
    for (size_t i = 0; i < smaller(record->field_count, MOST_FIELDS); i++) {
        const Field *field = &record->fields[i];
        Slice rest = field->value;
        Number listed;
        if (field_has(field, TRAIT_CANCELLED) && number_take(&rest, &listed) &&
            strcmp(listed.digits, number->digits) == 0) {
            return true;
        }
    }
    return false;
}

bool check_numbers_in_prose(const Context *context, const Field *field) {
    bool has_asked = false;
    Slice rest = field->value;
    for (Number number; take_number_from_prose(&rest, &number);) {
        // A line break or a soft hyphen may have cut a long ISBN to the size of a short one.
        if (number_is_valid(&number) || number_starts_as_long_isbn(&number)) {
            continue;
        }
        if (!has_asked && warns_of_error(field)) {
            break;
        }
        has_asked = true;
        if (!is_listed_as_wrong(context->record, &number)) {
            check_check_digit(context, field, &number);
        }
    }
    return false;
}

const Check CHECK_NUMBERS_IN_PROSE = {
    .rules = RULE_LIST(RULE_ISBN_CHECKSUM, RULE_ISSN_CHECKSUM),
    .roles = ROLES_INIT(ROLE_CONTAINER, ROLE_SERIES, ROLE_NOTE, ROLE_CITATION),
    .classes = HAS_DIGIT,
    .check_field = check_numbers_in_prose,
};
