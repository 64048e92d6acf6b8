// Whether pages are in order, and how many they are.
#include "check/duplicate/value.h"
#include "check/pages/format.h"
#include "check/pages/reversed.h"
#include "value/pages.h"

#include <inttypes.h>

enum { MOST_PLAUSIBLE_PAGES = 1000, SLIMMEST_BOOK = 50 };

// The two pages may come from one field or two; the finding points at `part`. NULL if there is no
// fault.
static Finding *report_extent(const Context *context, const Field *field, Slice part,
                              PageExtent extent, Slice first, Slice last) {
    if (extent.order == PAGES_REVERSED) {
        return report_reversed(context, field, part, first, last);
    }
    if (extent.order == PAGES_IN_ORDER && extent.last == 0 && is_digit(slice_at(first, 0))) {
        return report_value(context, RULE_PAGES_IMPLAUSIBLE, field, part,
                            "the pages run from %s to %s, but a first page is at least 1",
                            shown(context, first), shown(context, last));
    }
    if (extent.count > MOST_PLAUSIBLE_PAGES && is_contribution(record_kind(context->record))) {
        return report_value(context, RULE_PAGES_IMPLAUSIBLE, field, part,
                            "pages %s to %s are %" PRId64
                            " pages, too many for an article or chapter",
                            shown(context, first), shown(context, last), extent.count);
    }
    return NULL;
}

// Returns whether the range is in doubt. One that is merely untidy still says what it means.
static bool check_range(const Context *context, const Field *field, const PageRange *range,
                        bool is_first) {
    PageExtent extent =
        range->dash.size ? pages_extent(range->first, range->last) : (PageExtent){0};
    if (field_has(field, TRAIT_FREE) &&
        (extent.order != PAGES_REVERSED || range->first.size != range->last.size)) {
        return false;
    }
    if (report_extent(context, field, range->text, extent, range->first, range->last)) {
        if (range->label.size > 0 && !field_has(field, TRAIT_FREE)) {
            check_range_format(context, field, range, is_first);
        }
        return true;
    }
    if (check_range_format(context, field, range, is_first)) {
        return extent.order == PAGES_UNRELATED;
    }
    if (extent.order == PAGES_IN_ORDER && range->label.size == 0 &&
        is_worth_seeking(context, RULE_PAGES_STYLE)) {
        check_range_style(context, field, range);
    }
    return false;
}

static bool check_page_field(const Context *context, const Field *field) {
    if (slice_all(field->value, is_digit)) {
        return false;
    }
    Slice text = bare_value(context->record, field);
    if (!field_has(field, TRAIT_FREE) && check_pages_are_pages(context, field, text)) {
        return true;
    }
    bool in_doubt = false;
    const char *start = text.data;
    Slice previous = SLICE("");
    for (PageRange range; pages_take(&text, &range); previous = range.text) {
        if (range.dash.size > 0 && slice_equals(range.text, previous)) {
            report_repeated_item(context, field, range.text, previous, quoted(context, range.text));
        } else {
            in_doubt |= check_range(context, field, &range, range.text.data == start);
        }
    }
    return in_doubt;
}

// The extent of a field that holds exactly one range.
static PageExtent extent_of_field(const Record *record, const Field *field) {
    Slice text = is_usable(field) ? bare_value(record, field) : SLICE("");
    PageRange range;
    return pages_take(&text, &range) && text.size == 0 ? pages_extent(range.first, range.last)
                                                       : (PageExtent){0};
}

// PubMed restates its range as two pages, which are worth a look unless the range was faulted.
static const Field *end_of_range(const Record *record, Role role) {
    const Field *pages = record_field(record, ROLE_PAGES);
    EACH_FIELD (field, record) {
        if (field_role(field) == role && field->value.size > 0 &&
            (!field_has(field, TRAIT_VARIANT) || !pages || is_usable(pages))) {
            return field;
        }
    }
    return NULL;
}

static PageExtent check_first_and_last(const Context *context) {
    const Field *first = end_of_range(context->record, ROLE_FIRST_PAGE);
    const Field *last = end_of_range(context->record, ROLE_LAST_PAGE);
    if (!is_usable(first) || !is_usable(last)) {
        return extent_of_field(context->record, first);
    }
    Slice from = bare_value(context->record, first);
    Slice to = bare_value(context->record, last);
    PageExtent extent = pages_extent(from, to);
    if (field_has(last, TRAIT_FREE) && from.size != to.size) {
        return (PageExtent){0};
    }
    Finding *finding = report_extent(context, last, to, extent, from, to);
    if (!finding) {
        return extent;
    }
    relate(context, finding, first->span, "the first page is here");
    return (PageExtent){0};
}

static void check_count(const Context *context, const Field *field, PageExtent extent) {
    Slice text = bare_value(context->record, field);
    int64_t count = slice_number(text);
    Kind kind = record_kind(context->record);
    // A cited book has pages beyond those cited, and a chapter may give its book's total.
    bool may_be_total = kind != KIND_ARTICLE && count >= extent.last && count >= SLIMMEST_BOOK &&
                        count / 2 >= extent.count;
    if (count < 0 || extent.count == 0 || !is_contribution(kind) || may_be_total ||
        (count >= extent.count - 1 && count <= extent.count + 1)) {
        return;
    }
    report_value(context, RULE_PAGES_COUNT_MISMATCH, field, text,
                 "%s is %" PRId64 ", but pages %" PRId64 " to %" PRId64 " make %" PRId64,
                 labelled(context, field), count, extent.first, extent.last, extent.count);
}

static void check_pages(const Context *context) {
    const Record *record = context->record;
    PageExtent extent = check_first_and_last(context);
    const Field *count = record_field(record, ROLE_PAGE_COUNT);
    if (is_usable(count)) {
        const Field *pages = record_field(record, ROLE_PAGES);
        check_count(context, count, pages ? extent_of_field(record, pages) : extent);
    }
}

const Check CHECK_PAGE_FIELD = {
    .rules = RULE_LIST(RULE_PAGES_FORMAT, RULE_PAGES_STYLE, RULE_PAGES_REVERSED,
                       RULE_PAGES_IMPLAUSIBLE, RULE_FIELD_MISPLACED, RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(PAGE_ROLES),
    .check_field = check_page_field,
};

const Check CHECK_PAGES = {
    .rules = RULE_LIST(RULE_PAGES_REVERSED, RULE_PAGES_IMPLAUSIBLE, RULE_PAGES_COUNT_MISMATCH),
    .roles = ROLES_INIT(ROLE_LAST_PAGE, ROLE_PAGE_COUNT),
    .check_record = check_pages,
};
