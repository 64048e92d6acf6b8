#include "check/isbn/numbers.h"

#include "check/duplicate/numbers.h"
#include "check/field/misplaced.h"
#include "check/field/required.h"
#include "value/word.h"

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

static bool is_among(const Number *number, Slice list) {
    for (Number other; number_take(&list, &other);) {
        if (strcmp(number->digits, other.digits) == 0) {
            return true;
        }
    }
    return false;
}

static bool are_all_in(Slice list, const Field *home) {
    enum { LONGEST_LIST = 256 };
    bool are_in = home && list.size <= LONGEST_LIST && home->value.size <= LONGEST_LIST;
    for (Number number; are_in && number_take(&list, &number);) {
        are_in = is_among(&number, home->value);
    }
    return are_in;
}

static void report_foreign(const Context *context, const Field *field, Slice list,
                           const Number *number, NumberKind kind) {
    Finding *finding = report_misplaced(context, field, number->text, shown(context, number->text),
                                        kind == NUMBER_ISSN ? "an ISBN" : "an ISSN");
    // Only in TeX is a field sure to be named after its role.
    Role home = kind == NUMBER_ISSN ? ROLE_ISBN : ROLE_ISSN;
    if (record_is_tex(context->record) &&
        field == record_field(context->record, field_role(field)) &&
        !record_has_role(context->record, home) && is_all_foreign(list, kind)) {
        fix_source(context, finding, FIX_UNSAFE, "Rename the field", field_name_span(field),
                   slice_of(role_name(home)));
    } else if (is_reported(finding) && can_do_without(context->record, field) &&
               are_all_in(list, record_field(context->record, home))) {
        fix_by_removal(context, finding, FIX_UNSAFE, "Remove it, since its own field has it",
                       field);
    }
}

// The list, or what is inside its brackets if it has no number outside them.
static Slice numbers_in(Slice text) {
    Number number;
    Slice rest = text;
    size_t bracket = slice_at(text, 0) == '(' ? 0 : slice_find(text, " [");
    return bracket != NOT_FOUND && !number_take(&rest, &number) ? slice_from(text, bracket + 1)
                                                                : text;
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
    if (label.size == 0 || !word_is_listed(label, "lccn oclc")) {
        return false;
    }
    const char *held = arena_format(&context->batch->arena, "%s %s", shown(context, label),
                                    shown(context, number->text));
    report_misplaced(context, field, number->text, held, "a library's number");
    return true;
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
        } else if (!is_foreign(&number, kind)) {
            is_faulty |= check_number(context, field, &number, kind);
        } else if (!is_misplaced) {
            report_foreign(context, field, text, &number, kind);
            is_misplaced = true;
        }
    }
    if (count > 1 && !is_misplaced) {
        check_repeated_numbers(context, field, text);
    }
    return count ? is_faulty || is_misplaced : check_short_value(context, field, text, kind);
}

static bool check_isbn(const Context *context, const Field *field) {
    return check_numbers(context, field, bare_value(context->record, field), NUMBER_ISBN);
}

const Check CHECK_ISBN = {
    .rules = RULE_LIST(RULE_ISBN_CHECKSUM, RULE_ISBN_FORMAT, RULE_ISBN_HYPHENATION,
                       RULE_FIELD_MISPLACED, RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_ISBN),
    .check_field = check_isbn,
};
