// The isbn-* and issn-* rules, in the fields that are meant for those numbers.
#include "check/identifiers.h"

#include "base/hash.h"
#include "check/tally.h"
#include "check/value.h"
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
    return report_value(
        context, kind == NUMBER_ISSN ? RULE_ISSN_CHECKSUM : RULE_ISBN_CHECKSUM, field, number->text,
        "%s %s has check digit %c, but its other digits give %c", number_kind_name(kind),
        shown(context, number->text), number->digits[number->size - 1], number_check_digit(number));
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

static bool check_form(const Context *context, const Field *field, const Number *number,
                       NumberKind kind) {
    if (is_known_to_be_wrong(field, number) || (kind == NUMBER_ISBN && is_sbn(field, number))) {
        return false;
    }
    return report_value(context, format_rule(kind), field, number->text, "%s %s %s",
                        number_kind_name(kind), shown(context, number->text),
                        form_fault(context, number, kind));
}

// A catalogue stores ISBNs without hyphens, and those who give none mean to.
static bool wants_hyphens(const Context *context, const Number *number) {
    return number->size == ISSN_SIZE
               ? rule_is_on(context, RULE_ISSN_HYPHENATION)
               : rule_is_on(context, RULE_ISBN_HYPHENATION) && number->text.size > number->size;
}

static void check_hyphens(const Context *context, const Field *field, const Number *number) {
    if (!number->has_odd_gap && !wants_hyphens(context, number)) {
        return;
    }
    NumberKind kind = number_kind(number);
    char hyphenated[HYPHENATED_ROOM];
    bool is_known = number_hyphenate(number, hyphenated);
    const char *right = is_known ? hyphenated : number->digits;
    Finding *finding = NULL;
    if (number->has_odd_gap) {
        finding = report_value(context, format_rule(kind), field, number->text,
                               "%s %s is not parted by plain hyphens; write %s",
                               number_kind_name(kind), shown(context, number->text), right);
    }
    if (!finding && is_known && !slice_is(number->text, right)) {
        RuleId rule = kind == NUMBER_ISSN ? RULE_ISSN_HYPHENATION : RULE_ISBN_HYPHENATION;
        finding = report_value(context, rule, field, number->text, "%s %s is properly written %s",
                               number_kind_name(kind), shown(context, number->text), right);
    }
    fix_value(context, finding, FIX_SAFE, "Write the hyphens properly", field, number->text,
              slice_of(right));
}

static bool check_number(const Context *context, const Field *field, const Number *number,
                         NumberKind kind) {
    if (number_kind(number) != kind || is_cut_short(number)) {
        return check_form(context, field, number, kind);
    }
    if (!number_is_valid(number)) {
        return check_check_digit(context, field, number);
    }
    check_hyphens(context, field, number);
    return false;
}

static bool is_list_byte(char c) {
    return is_digit(c) || is_space(c) || strchr("-,;Xx", c);
}

// With qualifiers, one number may rightly stand twice: "(Print)" and "(Linking)".
static void check_repeated_numbers(const Context *context, const Field *field, Slice list) {
    if (!slice_all(list, is_list_byte)) {
        return;
    }
    Tally numbers = tally_new(&context->batch->arena, list.size / ISSN_SIZE);
    const char *previous_end = list.data;
    for (Number number; number_take(&list, &number); previous_end = list.data) {
        if (!number_is_valid(&number)) {
            continue;
        }
        Slice *text = ARENA_NEW(&context->batch->arena, Slice, 1);
        *text = number.text;
        const Slice *first = tally_add(&numbers, hash_slice(slice_of(number.digits)), text);
        if (first) {
            Finding *finding =
                report_value(context, RULE_DUPLICATE_VALUE, field, *text, "%s lists %s twice",
                             labelled(context, field), shown(context, *text));
            relate(context, finding, field_span_of(field, *first), "it is first given here");
            fix_value(context, finding, FIX_SAFE, "Remove the repeated number", field,
                      slice_between(previous_end, list.data), SLICE(""));
        }
    }
}

static bool is_foreign(const Number *number, NumberKind kind) {
    NumberKind found = number_kind(number);
    return found != kind && found != NUMBER_ISMN && number_is_valid(number);
}

// Whether the list is one number or several different ones, all of them of the other kind.
static bool is_all_foreign(Slice list, NumberKind kind) {
    Number previous = {0};
    for (Number number; number_take(&list, &number); previous = number) {
        if (!is_foreign(&number, kind) || strcmp(number.digits, previous.digits) == 0) {
            return false;
        }
    }
    return true;
}

static bool report_foreign(const Context *context, const Field *field, Slice list,
                           const Number *number, NumberKind kind) {
    Finding *finding = report_value(context, RULE_FIELD_MISPLACED, field, number->text,
                                    "%s holds %s, which is an %s; move it to its own field",
                                    labelled(context, field), shown(context, number->text),
                                    number_kind_name(number_kind(number)));
    // Only in TeX is a field sure to be named after its role.
    Role home = kind == NUMBER_ISSN ? ROLE_ISBN : ROLE_ISSN;
    if (record_is_tex(context->record) &&
        field == record_field(context->record, field_role(field)) &&
        !record_has_role(context->record, home) && is_all_foreign(list, kind)) {
        fix_source(context, finding, FIX_UNSAFE, "Rename the field", field_name_span(field),
                   slice_of(role_name(home)));
    }
    return finding != NULL;
}

// The list, or what is inside its brackets if it has no number outside them.
static Slice numbers_in(Slice text) {
    Number number;
    Slice rest = text;
    size_t bracket = slice_at(text, 0) == '(' ? 0 : slice_find(text, " [");
    return bracket != NOT_FOUND && !number_take(&rest, &number) ? slice_from(text, bracket + 1)
                                                                : text;
}

static bool check_short_value(const Context *context, const Field *field, Slice text,
                              NumberKind kind) {
    Number number;
    Slice rest = text;
    if (is_digit(slice_at(text, 0)) && number_take(&rest, &number) && rest.size == 0) {
        return check_form(context, field, &number, kind);
    }
    // Older catalogue records give a binding without a number: "(pbk.) :".
    return !(field_has(field, TRAIT_ISBD) && slice_at(text, 0) == '(') &&
           report_value(context, format_rule(kind), field, text,
                        "%s is not an %s, which has %s digits", quoted(context, text),
                        number_kind_name(kind), kind == NUMBER_ISSN ? "8" : "10 or 13");
}

// Elsewhere a dot ends a number, so only a value that is all one valid number may have them inside.
static bool read_dotted(Slice text, NumberKind kind, Number *number) {
    char hyphenated[HYPHENATED_ROOM];
    if (text.size >= sizeof hyphenated || slice_find_byte(text, '.') == NOT_FOUND) {
        return false;
    }
    for (size_t i = 0; i < text.size; i++) {
        hyphenated[i] = (char)(text.data[i] == '.' ? '-' : text.data[i]);
    }
    Slice rest = {hyphenated, text.size};
    bool is_whole = number_take(&rest, number) && number->text.size == text.size;
    number->text = text;
    number->has_odd_gap = true;
    return is_whole && number_kind(number) == kind && number_is_valid(number);
}

// A library's number has no check digit, whatever its length.
static bool check_library_number(const Context *context, const Field *field, Slice text,
                                 const Number *number) {
    Slice before = slice_between(text.data, number->text.data);
    while (before.size > 0 && strchr(" :#~", slice_last(before))) {
        before.size--;
    }
    Slice label = word_at_end(before);
    return label.size > 0 && word_is_listed(label, "lccn oclc") &&
           report_value(context, RULE_FIELD_MISPLACED, field, number->text,
                        "%s holds %s %s, which is a library's number; move it to its own field",
                        labelled(context, field), shown(context, label),
                        shown(context, number->text));
}

bool check_numbers(const Context *context, const Field *field, Slice text, NumberKind kind) {
    Number dotted;
    if (read_dotted(text, kind, &dotted)) {
        return check_number(context, field, &dotted, kind);
    }
    bool is_faulty = false;
    bool is_misplaced = false;
    size_t count = 0;
    Slice list = numbers_in(text);
    // After a catalogue's number come qualifiers and prices.
    size_t most = field_has(field, TRAIT_ISBD) ? 1 : SIZE_MAX;
    for (Number number; count < most && number_take(&list, &number);) {
        if (number.size < SHORTEST_NUMBER) {
            continue;
        }
        count++;
        if (check_library_number(context, field, text, &number)) {
            is_faulty = true;
        } else if (is_foreign(&number, kind) && rule_is_on(context, RULE_FIELD_MISPLACED)) {
            is_misplaced = is_misplaced || report_foreign(context, field, text, &number, kind);
        } else {
            is_faulty |= check_number(context, field, &number, kind);
        }
    }
    if (count > 1 && !is_misplaced) {
        check_repeated_numbers(context, field, text);
    }
    return count ? is_faulty || is_misplaced : check_short_value(context, field, text, kind);
}

bool check_isbn(const Context *context, const Field *field) {
    return check_numbers(context, field, bare_value(context->record, field), NUMBER_ISBN);
}

bool check_issn(const Context *context, const Field *field) {
    return !issn_is_plain(field->value) &&
           check_numbers(context, field, bare_value(context->record, field), NUMBER_ISSN);
}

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

bool check_standard_number(const Context *context, const Field *field) {
    if (issn_is_plain(field->value)) {
        return false;
    }
    Slice list = field->value;
    Number number;
    if (field_has(field, TRAIT_FREE) &&
        !(number_take(&list, &number) && number.text.size == field->value.size)) {
        return check_identifiers_in_text(context, field);
    }
    bool is_faulty = false;
    for (list = field->value; number_take(&list, &number);) {
        if (is_standard(context->record, field, &number)) {
            is_faulty |= check_number(context, field, &number, number_kind(&number));
        } else if (kind_meant(context->record, field, &number) != NUMBER_NONE) {
            is_faulty |=
                check_form(context, field, &number, kind_meant(context->record, field, &number));
        }
    }
    if (field->value.size > (size_t)2 * ISSN_SIZE) {
        check_repeated_numbers(context, field, field->value);
    }
    return is_faulty;
}
