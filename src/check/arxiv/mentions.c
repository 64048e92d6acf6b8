// arXiv numbers wherever they stand in a record: whether each can be, and agrees with the rest.
#include "base/scan.h"
#include "check/check.h"
#include "check/field/placeholder.h"
#include "check/identifier/scheme.h"
#include "works/work.h"

#define MENTIONING_ROLES                                                                           \
    ROLE_ARXIV, ROLE_IDENTIFIER, ROLE_URL, ROLE_DOI, ROLE_CONTAINER, ROLE_NOTE, ROLE_VOLUME,       \
        ROLE_ISSUE, ROLE_PAGES

static bool is_joint(char c) {
    return c == ':' || c == '.' || c == '/' || c == ' ' || c == '~' || c == '{' || c == '}';
}

static bool is_digit_or_x(char c) {
    return is_digit(c) || c == 'X' || c == 'x';
}

// The number of today's form that starts `text`, without its version; or nothing.
static Slice number_at(Slice text) {
    Slice rest = text;
    bool has_date = slice_take_while(&rest, is_digit_or_x).size == 4 && slice_skip(&rest, ".");
    bool has_serial = slice_take_while(&rest, is_digit_or_x).size > 0;
    return slice_head(text, has_date && has_serial ? text.size - rest.size : 0);
}

// In BibTeX, an e-print with no archive named is arXiv's if it has that shape.
static bool is_bare_eprint(const Record *record, const Field *field) {
    return field_role(field) == ROLE_IDENTIFIER && record_is_tex(record) &&
           number_at(field->value).size >= strlen("0704.0001") &&
           number_at(field->value).size <= strlen("1501.00001");
}

// As in "arXiv preprint arXiv:2101.00001", "arxiv.org/pdf/2101.00001" and "abs/2101.00001".
static Slice find_number(const Record *record, const Field *field) {
    Slice text = field->value;
    if (is_bare_eprint(record, field) ||
        (field_role(field) == ROLE_ARXIV && is_digit(text.data[0])) ||
        (field_role(field) == ROLE_VOLUME && slice_skip(&text, "abs/"))) {
        return number_at(text);
    }
    const char *end = slice_end(text);
    for (const char *at = slice_from(text, 2).data; (at = scan_to(at, end, 'x', 'X', 'X')) < end;
         at++) {
        Slice rest = slice_between(at - 2, end);
        if (!slice_skip(&rest, "arxiv")) {
            continue;
        }
        if (!slice_skip(&rest, ".org/abs") && !slice_skip(&rest, ".org/pdf")) {
            slice_skip(&rest, " preprint");
        }
        slice_take_while(&rest, is_joint);
        if (number_at(rest).size > 0) {
            return number_at(rest);
        }
    }
    return SLICE("");
}

static int year_of(Slice number) {
    return 2000 + (int)slice_number(slice_head(number, 2));
}

// Reports a number that cannot be, and returns whether this is none.
static bool is_sound(const Context *context, const Field *field, Slice number) {
    if (slice_find_folded(number, "x") != NOT_FOUND) {
        report_placeholder_part(context, field, number);
        return false;
    }
    if (check_scheme(context, field, &ARXIV_SCHEME, number)) {
        return false;
    }
    if (year_of(number) > context->batch->settings->year + 1) {
        report_identifier(context, field, &ARXIV_SCHEME, number, "is of a year that has not come");
        return false;
    }
    return true;
}

// arXiv serves its four-digit numbers with a zero in front too.
static bool are_equal(Slice a, Slice b) {
    return slice_equals(slice_head(a, 4), slice_head(b, 4)) &&
           slice_number(slice_from(a, 5)) == slice_number(slice_from(b, 5));
}

// A published work may be put on arXiv years later, so only the preprint itself is held to its
// number. What is sent at the end of December is numbered in January.
static void check_year(const Context *context, const Field *field, Slice number) {
    const Record *record = context->record;
    const Field *year = record_field(record, ROLE_YEAR);
    int earliest = year_of(number) - slice_is(slice_part(number, 2, 4), "01");
    if (is_usable(year) && slice_number(year->value) >= earliest) {
        return;
    }
    const Work *work = work_of(context->batch, record);
    Slice container = work_text(work, PART_CONTAINER);
    bool is_preprint = container.size > 0
                           ? slice_starts_folded(container, "arxiv") || slice_is(container, "CoRR")
                           : work->kind == KIND_OTHER || work->kind == KIND_PREPRINT ||
                                 (work->kind == KIND_ARTICLE && !work_has(work, PART_VOLUME));
    const Field *date = work->parts[PART_YEAR].field;
    if (is_preprint && work->year > 0 && work->year < earliest && is_usable(date)) {
        Finding *finding = report_value(context, RULE_ARXIV_MISMATCH, field, number,
                                        "arXiv number %s was given in %d, but the year is %d",
                                        shown(context, number), year_of(number), work->year);
        relate(context, finding, date->span, "the year is here");
    }
}

static void check_mentions(const Context *context) {
    const Field *first = NULL;
    Slice own = {0};
    EACH_FIELD (field, context->record) {
        if (!field_is_among(field, ROLES(MENTIONING_ROLES)) ||
            field->value.size < sizeof "0704.1" ||
            !((field->classes & HAS_DIGIT) || is_digit_or_x(slice_last(field->value))) ||
            !is_usable(field)) {
            continue;
        }
        Slice number = find_number(context->record, field);
        // A note may speak of another work.
        if (number.size == 0 || !is_sound(context, field, number) ||
            field_role(field) == ROLE_NOTE ||
            (field_has(field, TRAIT_RELATED) && !is_bare_eprint(context->record, field))) {
            continue;
        }
        if (!first) {
            first = field;
            own = number;
        } else if (!are_equal(number, own)) {
            Finding *finding =
                report_value(context, RULE_ARXIV_MISMATCH, field, number,
                             "%s has the arXiv number %s, but %s has %s", labelled(context, field),
                             shown(context, number), labelled(context, first), shown(context, own));
            relate(context, finding, first->span, "the other number is here");
            return;
        }
    }
    if (first) {
        check_year(context, first, own);
    }
}

const Check CHECK_ARXIV_MENTIONS = {
    .rules = RULE_LIST(RULE_ARXIV_INVALID, RULE_ARXIV_MISMATCH, RULE_FIELD_PLACEHOLDER),
    .roles = ROLES_INIT(MENTIONING_ROLES),
    .records = ROLES_INIT(FULL_RECORD_ROLES),
    .check_record = check_mentions,
};
