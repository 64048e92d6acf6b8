// Values that are buried in the name of a journal or book, and have no field of their own.
#include "check/field/numbering.h"
#include "check/isbn/in_prose.h"
#include "check/pages/in_prose.h"
#include "check/pages/reversed.h"
#include "value/doi.h"
#include "value/word.h"

static bool lacks(const Record *record, Roles roles) {
    for (; record; record = record->parent) {
        if (roles_meet(record->roles, roles)) {
            return false;
        }
    }
    return true;
}

static bool is_joint(char c) {
    return is_space(c) || (c != '\0' && strchr(",;:.-~", c));
}

static Slice without_joint(Slice text) {
    while (is_joint(slice_last(text))) {
        text.size--;
    }
    return text;
}

static Slice without_label(Slice before) {
    static const char *const LABELS[] = {"https://doi.org/", "http://dx.doi.org/", "ISBN-13",
                                         "ISBN-10"};
    before = without_joint(before);
    for (size_t i = 0; i < COUNT(LABELS); i++) {
        before.size -= slice_ends_folded(before, LABELS[i]) ? strlen(LABELS[i]) : 0;
    }
    Slice word = word_at_end(before);
    before.size -= word_is_listed(word, "isbn doi pp pages p s") ? word.size : 0;
    return before;
}

// The value with its label, any brackets around the two, and the punctuation before them. Empty if
// it runs on into other words, or is all there is.
static Slice clause_around(const Field *field, Slice part) {
    Slice before = without_label(value_before(field, part));
    Slice after = value_after(field, part);
    if (slice_last(before) == '(' && slice_skip(&after, ")")) {
        before.size--;
    }
    Slice kept = without_joint(before);
    // The stop of an abbreviation stays.
    kept.size += slice_at(before, kept.size) == '.' && slice_at(before, kept.size + 1) == ',';
    bool ends = after.size == 0 || strchr(",;.}", after.data[0]) || slice_starts(after, " - ");
    return ends && kept.size > 0 && !strchr("([{", slice_last(kept))
               ? slice_between(slice_end(kept), after.data)
               : slice_head(part, 0);
}

static bool add_pages(const Context *context, Finding *finding, const char *title, Slice range) {
    Slice first = slice_take_while(&range, is_digit);
    Slice last = slice_from(range, range.size);
    while (last.size < range.size && is_digit(last.data[-1])) {
        last = (Slice){last.data - 1, last.size + 1};
    }
    const char *pages =
        arena_format(&context->batch->arena, "%.*s%s%.*s", SLICE_PRINTF(first),
                     record_is_tex(context->record) ? "--" : "-", SLICE_PRINTF(last));
    return fix_by_adding(context, finding, FIX_UNSAFE, title, ROLE_PAGES, slice_of(pages)) ||
           (fix_by_adding(context, finding, FIX_UNSAFE, title, ROLE_FIRST_PAGE, first) &&
            fix_by_adding(context, finding, FIX_UNSAFE, title, ROLE_LAST_PAGE, last));
}

static void report_buried(const Context *context, const Field *field, Slice part, Role role,
                          const char *what) {
    if (part.size == 0) {
        return;
    }
    Finding *finding = report_value(context, RULE_FIELD_BURIED, field, part,
                                    "%s holds the %s %s, which belongs in a field of its own",
                                    labelled(context, field), what, shown(context, part));
    const char *title = "Move it to its own field";
    Slice clause = clause_around(field, part);
    if (role == ROLE_OTHER || clause.size == 0 ||
        !fix_value(context, finding, FIX_UNSAFE, title, field, clause, SLICE("")) ||
        !(role == ROLE_PAGES ? add_pages(context, finding, title, part)
                             : fix_by_adding(context, finding, FIX_UNSAFE, title, role, part))) {
        finding->fix = NULL;
    }
}

static void check_buried(const Context *context) {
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
    if (record_kind(record) == KIND_ARTICLE && find_page_range(rest).size == 0) {
        report_buried(context, field, find_numbering(bare_value(record, field)), ROLE_OTHER,
                      "numbering");
    }
    Number number;
    while (lacks(record, ROLES(ROLE_ISBN, ROLE_STANDARD_NUMBER)) &&
           take_number_from_prose(&rest, &number)) {
        if (number_kind(&number) == NUMBER_ISBN && number_is_valid(&number)) {
            report_buried(context, field, number.text, ROLE_ISBN, "ISBN");
        }
    }
    if ((field->classes & HAS_SLASH) && !record_has_role(record, ROLE_DOI)) {
        report_buried(context, field, doi_find(field->value), ROLE_DOI, "DOI");
    }
    if ((field->classes & (HAS_HYPHEN | HAS_NON_ASCII)) &&
        !roles_meet(record->roles, ROLES(PAGE_ROLES))) {
        Slice range = find_page_range(field->value);
        report_buried(context, field, range, ROLE_PAGES, "page range");
        check_range_in_prose(context, field, range);
    }
}

const Check CHECK_BURIED = {
    .rules = RULE_LIST(RULE_FIELD_BURIED, RULE_PAGES_REVERSED),
    .roles = ROLES_INIT(ROLE_CONTAINER),
    .records = ROLES_INIT(ROLE_RECORD, ROLE_PARENT),
    .check_record = check_buried,
};
