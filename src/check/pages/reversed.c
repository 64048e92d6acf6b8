#include "check/pages/reversed.h"

#include "check/pages/in_prose.h"
#include "value/pages.h"

// Some journals write page 1 of article 47 as 47-1, and exporters take that for a range.
static bool may_be_one_page(Slice part, Slice first, Slice last) {
    bool has_plain_hyphen = part.size == first.size + 1 + last.size;
    return slice_all(first, is_digit) && slice_all(last, is_digit) &&
           (slice_is(last, "1") || (has_plain_hyphen && last.size <= 2 && last.size < first.size));
}

Finding *report_reversed(const Context *context, const Field *field, Slice part, Slice first,
                         Slice last) {
    bool is_certain = !may_be_one_page(part, first, last);
    Finding *finding = report_value(
        context, RULE_PAGES_REVERSED, field, part, "the pages end at %s, before they start at %s%s",
        shown(context, last), shown(context, first),
        is_certain ? "" : ", unless this is an article's number and one of its pages");
    if (!is_certain && finding->level == LEVEL_ERROR) {
        finding->level = LEVEL_WARNING;
    }
    return finding;
}

// "p. 12-10 to 12-15" goes on, and so begins with page 10 of chapter 12.
static bool ends_range(Slice after) {
    after = slice_trim(after);
    return after.size == 0 ||
           (strchr(".,;:)]}", after.data[0]) && !is_alphanumeric(slice_at(after, 1)));
}

// Prose has room for article numbers and shortened ends, so the two must be of one length.
void check_range_in_prose(const Context *context, const Field *field, Slice text) {
    PageRange range;
    if (!pages_take(&text, &range) || range.first.size != range.last.size ||
        !ends_range(value_after(field, range.text)) ||
        pages_extent(range.first, range.last).order != PAGES_REVERSED) {
        return;
    }
    report_value(context, RULE_PAGES_REVERSED, field, range.text,
                 "the pages in %s end at %s, before they start at %s", labelled(context, field),
                 shown(context, range.last), shown(context, range.first));
}

static bool check_host_citation(const Context *context, const Field *field) {
    check_range_in_prose(context, field, find_page_range(field->value));
    return false;
}

const Check CHECK_PAGES_OF_HOST = {
    .rules = RULE_LIST(RULE_PAGES_REVERSED),
    .roles = ROLES_INIT(ROLE_CITATION),
    .traits = BIT(TRAIT_HOST),
    .classes = HAS_DIGIT,
    .check_field = check_host_citation,
};
