// The pages-* rules.
#include "value/pages.h"
#include "check/checks.h"
#include "check/value.h"
#include "value/date.h"

#include <inttypes.h>

enum { MOST_PLAUSIBLE_PAGES = 1000 };

// The two pages may come from one field or two; the finding points at `part`.
static Finding *report_extent(const Context *context, const Field *field, Slice part,
                              PageExtent extent, Slice first, Slice last) {
    if (extent.order == PAGES_REVERSED) {
        return report_value(context, RULE_PAGES_REVERSED, field, part,
                            "the pages end at %s, before they start at %s", shown(context, last),
                            shown(context, first));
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

static bool lacks_end(const PageRange *range) {
    return range->dash.size > 0 &&
           (is_digit(slice_last(range->first)) || is_digit(slice_at(range->first, 0))) &&
           (range->last.size == 0 || pages_is_false_end(range->first, range->last) ||
            slice_starts(range->last, "?") || slice_is_folded(range->last, "n/a") ||
            slice_is(range->last, "NA") || slice_is(range->last, "None") ||
            slice_is(range->last, "null") || slice_is(range->last, "undefined"));
}

// The range with no label, and with the dash that the format expects.
static Slice tidy_form(const Context *context, const PageRange *range) {
    if (range->dash.size == 0 || lacks_end(range) || slice_equals(range->first, range->last)) {
        return range->first;
    }
    // Inside II-39--II-48, only a longer dash shows where the first page ends.
    const char *dash = record_is_tex(context->record)                    ? "--"
                       : slice_find_byte(range->first, '-') != NOT_FOUND ? "–"
                                                                         : "-";
    return slice_of(arena_format(&context->batch->arena, "%.*s%s%.*s", SLICE_PRINTF(range->first),
                                 dash, SLICE_PRINTF(range->last)));
}

static bool report_form(const Context *context, RuleId rule, const Field *field,
                        const PageRange *range, const char *fault) {
    Slice tidy = tidy_form(context, range);
    Finding *finding = report_value(context, rule, field, range->text, "pages %s %s; write %s",
                                    quoted(context, range->text), fault, quoted(context, tidy));
    fix_value(context, finding, FIX_SAFE, "Write the pages in the usual form", field, range->text,
              tidy);
    return finding != NULL;
}

static bool report_missing_end(const Context *context, const Field *field, const PageRange *range) {
    Finding *finding = report_value(context, RULE_PAGES_FORMAT, field, range->text,
                                    "pages %s have no last page; add it, or write %s alone",
                                    quoted(context, range->text), quoted(context, range->first));
    fix_value(context, finding, FIX_UNSAFE, "Keep the first page alone", field, range->text,
              range->first);
    return finding != NULL;
}

static bool check_format(const Context *context, const Field *field, const PageRange *range,
                         bool is_first) {
    if (lacks_end(range)) {
        return report_missing_end(context, field, range);
    }
    if (range->first.size == 0) {
        return slice_all(range->last, is_digit) &&
               report_value(context, RULE_PAGES_FORMAT, field, range->text,
                            "pages %s have no first page", quoted(context, range->text));
    }
    // Further on, as in "Section 7, p. 50", the label is needed.
    if (range->label.size > 0 && is_first) {
        return report_form(context, RULE_PAGES_FORMAT, field, range,
                           "have a label, which the citation style adds itself");
    }
    if (range->dash.size > 2 && range->last.size > 0 && pages_dash_count(range->dash) > 1 &&
        !slice_is(slice_trim(range->dash), "--")) {
        return report_form(context, RULE_PAGES_FORMAT, field, range, "have too many dashes");
    }
    return false;
}

static void check_style(const Context *context, const Field *field, const PageRange *range) {
    bool is_tex = record_is_tex(context->record);
    const char *fault = NULL;
    if (slice_equals(range->first, range->last)) {
        fault = "are a single page";
    } else if (slice_trim(range->dash).size < range->dash.size) {
        fault = "have spaces around the dash";
    } else if (is_tex != slice_is(range->dash, "--")) {
        fault = is_tex ? "lack TeX's range dash" : "have TeX's dash outside TeX";
    }
    if (fault) {
        report_form(context, RULE_PAGES_STYLE, field, range, fault);
    }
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
        return true;
    }
    if (check_format(context, field, range, is_first)) {
        return extent.order == PAGES_UNRELATED;
    }
    if (extent.order == PAGES_IN_ORDER && range->label.size == 0 &&
        rule_is_on(context, RULE_PAGES_STYLE)) {
        check_style(context, field, range);
    }
    return false;
}

static bool check_date_as_pages(const Context *context, const Field *field, Slice text) {
    Slice inner = slice_at(text, 0) == '(' ? slice_part(text, 1, text.size - 1) : text;
    Period period;
    return date_read_prose(inner, &period) && is_letter(slice_at(period.start.month.text, 0)) &&
           report_value(context, RULE_PAGES_FORMAT, field, text, "pages %s are a date, not pages",
                        quoted(context, text));
}

bool check_page_field(const Context *context, const Field *field) {
    if (field->classes == HAS_DIGIT) {
        return false;
    }
    Slice text = bare_value(context->record, field);
    if (!field_has(field, TRAIT_FREE)) {
        if (field_role(field) == ROLE_LAST_PAGE && pages_is_false_end(SLICE(""), text)) {
            return report_value(context, RULE_PAGES_FORMAT, field, text,
                                "the last page is %s, which is no page", quoted(context, text));
        }
        if ((field->classes & HAS_SPACE) && check_date_as_pages(context, field, text)) {
            return true;
        }
    }
    bool in_doubt = false;
    const char *start = text.data;
    for (PageRange range; pages_take(&text, &range);) {
        in_doubt |= check_range(context, field, &range, range.text.data == start);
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

static PageExtent check_first_and_last(const Context *context) {
    const Field *first = record_field(context->record, ROLE_FIRST_PAGE);
    const Field *last = record_field(context->record, ROLE_LAST_PAGE);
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
    relate(context, finding, first->span, "the first page is here");
    return finding ? (PageExtent){0} : extent;
}

static void check_count(const Context *context, const Field *field, PageExtent extent) {
    Slice text = bare_value(context->record, field);
    int64_t count = slice_number(text);
    Kind kind = record_kind(context->record);
    // A cited book has pages beyond those cited, and a chapter may give its book's total.
    if (count < 0 || extent.count == 0 || !is_contribution(kind) ||
        (kind != KIND_ARTICLE && count >= extent.last && extent.first > 1) ||
        (count >= extent.count - 1 && count <= extent.count + 1)) {
        return;
    }
    report_value(context, RULE_PAGES_COUNT_MISMATCH, field, text,
                 "%s is %" PRId64 ", but pages %" PRId64 " to %" PRId64 " make %" PRId64,
                 labelled(context, field), count, extent.first, extent.last, extent.count);
}

void check_pages(const Context *context) {
    const Record *record = context->record;
    if (!(record->roles & (BIT(ROLE_LAST_PAGE) | BIT(ROLE_PAGE_COUNT)))) {
        return;
    }
    PageExtent extent = check_first_and_last(context);
    const Field *count = record_field(record, ROLE_PAGE_COUNT);
    if (is_usable(count)) {
        const Field *pages = record_field(record, ROLE_PAGES);
        check_count(context, count, pages ? extent_of_field(record, pages) : extent);
    }
}
