#include "value/pages.h"

#include "base/memory.h"

enum {
    LONGEST_SHORTENED_RANGE = 200,
    ARTICLE_NUMBER_DIGITS = 6,
    MOST_JOINTS = 7, // T3F-1-T3F-7 has three
};

// "13:" "25" "" or "" "436" "S".
typedef struct {
    Slice prefix;
    Slice digits;
    Slice suffix;
} Page;

// The size of the dash that starts `text`, or 0.
static size_t dash_size(Slice text) {
    static const char *const DASHES[] = {"\u2010",
                                         "\u2011",
                                         "\u2012",
                                         "–",
                                         "—",
                                         "\u2212",
                                         "{-}",
                                         "{--}",
                                         "$-$",
                                         "\\,--\\,",
                                         "{\\textendash}",
                                         "\\textendash{}",
                                         "\\textendash"};
    char first = slice_at(text, 0);
    if (first == '-') {
        return 1;
    }
    bool may_be_dash = first == '\xE2' || first == '{' || first == '\\' || first == '$';
    for (size_t i = 0; may_be_dash && i < COUNT(DASHES); i++) {
        if (slice_starts(text, DASHES[i])) {
            return strlen(DASHES[i]);
        }
    }
    return 0;
}

// Moves dashes and white space out of `text`, and counts the dashes.
static size_t take_dashes(Slice *text) {
    size_t count = 0;
    slice_take_while(text, is_space);
    for (size_t size; (size = dash_size(*text)); count++) {
        *text = slice_from(*text, size);
        slice_take_while(text, is_space);
    }
    return count;
}

size_t pages_dash_count(Slice dash) {
    return take_dashes(&dash);
}

// Hyphens also stand inside pages, as in II-39--II-48 and 3-1-3-22, so the range's dash is the only
// one that is more than a hyphen, or else the middle one.
static Slice find_dash(Slice text) {
    Slice joints[MOST_JOINTS];
    Slice strong = {slice_end(text), 0};
    size_t count = 0;
    size_t strong_count = 0;
    while (slice_take_while(&text, is_alphanumeric), text.size > 0) {
        const char *start = text.data;
        if (take_dashes(&text) == 0) {
            text = slice_from(text, text.data == start);
        } else if (count == MOST_JOINTS) {
            return (Slice){slice_end(text), 0};
        } else if ((joints[count++] = slice_between(start, text.data)).size > 1) {
            strong = joints[count - 1];
            strong_count++;
        }
    }
    if (strong_count == 1) {
        return strong;
    }
    return strong_count == 0 && count % 2 == 1 ? joints[count / 2] : (Slice){slice_end(text), 0};
}

// P.309 and PP 12 may be posters, and S. 4 a supplement, so a capital counts only before a range.
static bool is_label(Slice label, Slice rest) {
    if (is_upper(label.data[0]) && !slice_starts_folded(label, "page")) {
        return !slice_is_folded(label, "pp") && !slice_is(label, "P.") &&
               is_digit(slice_at(rest, 0)) && find_dash(rest).size > 0;
    }
    return is_digit(slice_at(rest, 0)) ||
           (!is_letter(slice_last(label)) && is_digit(slice_at(rest, 1)));
}

static Slice take_label(Slice *text) {
    static const char *const LABELS[] = {"pp.", "p.", "pp", "p ", "pages:", "pages", "page", "s. "};
    for (size_t i = 0; is_letter(slice_at(*text, 0)) && i < COUNT(LABELS); i++) {
        Slice rest = *text;
        if (slice_skip(&rest, LABELS[i])) {
            slice_skip(&rest, "~");
            rest = slice_trim(rest);
            Slice label = slice_between(text->data, rest.data);
            if (is_label(label, rest)) {
                *text = rest;
                return label;
            }
        }
    }
    return slice_head(*text, 0);
}

// The comma of 14,169.
static bool parts_thousands(Slice text, size_t at) {
    Slice after = slice_from(text, at + 1);
    return is_digit(slice_at(text, at - 1)) && slice_take_while(&after, is_digit).size == 3 &&
           !(is_digit(slice_at(text, at - 2)) && is_digit(slice_at(text, at - 3)));
}

static bool is_hyphen(char c) {
    return c == '-';
}

// Nearly all lists are "41" or "41--45".
static bool take_plain_range(Slice *list, PageRange *range) {
    Slice rest = *list;
    Slice first = slice_take_while(&rest, is_digit);
    Slice dash = slice_take_while(&rest, is_hyphen);
    Slice last = slice_take_while(&rest, is_digit);
    if (rest.size > 0) {
        return false;
    }
    *range = (PageRange){
        .text = *list, .label = slice_head(*list, 0), .first = first, .dash = dash, .last = last};
    *list = rest;
    return true;
}

bool pages_take(Slice *list, PageRange *range) {
    if (list->size == 0) {
        return false;
    }
    if (take_plain_range(list, range)) {
        return true;
    }
    size_t size = 0;
    while (size < list->size && list->data[size] != ';' &&
           (list->data[size] != ',' || slice_at(*list, size - 1) == '\\' ||
            parts_thousands(*list, size))) {
        size++;
    }
    Slice text = range->text = slice_trim(slice_head(*list, size));
    *list = slice_from(*list, size + 1);
    range->label = take_label(&text);
    range->dash = find_dash(text);
    range->first = slice_between(text.data, range->dash.data);
    range->last = slice_between(slice_end(range->dash), slice_end(text));
    if (slice_last(range->last) == '.' && is_digit(slice_at(range->last, range->last.size - 2))) {
        range->last.size--;
    }
    return true;
}

// The value of a roman numeral in one case and the usual spelling, or -1. Front matter never
// reaches D or M, which are rather the letters of sections.
static int64_t roman_value(Slice text) {
    static const struct {
        const char *letters;
        int value;
    } NUMERALS[] = {{"c", 100}, {"xc", 90}, {"l", 50}, {"xl", 40}, {"x", 10},
                    {"ix", 9},  {"v", 5},   {"iv", 4}, {"i", 1}};
    if (!slice_all(text, is_lower) && !slice_all(text, is_upper)) {
        return -1;
    }
    int64_t value = 0;
    for (size_t i = 0; i < COUNT(NUMERALS); i++) {
        while (slice_skip(&text, NUMERALS[i].letters)) {
            value += NUMERALS[i].value;
        }
    }
    return text.size == 0 ? value : -1;
}

static Page page_parse(Slice text) {
    size_t end = text.size;
    while (end > 0 && !is_digit(text.data[end - 1])) {
        end--;
    }
    size_t start = end;
    while (start > 0 && is_digit(text.data[start - 1])) {
        start--;
    }
    return (Page){slice_head(text, start), slice_part(text, start, end), slice_from(text, end)};
}

static PageExtent extent_between(int64_t first, int64_t last) {
    return last < first ? (PageExtent){PAGES_REVERSED, first, last, 0}
                        : (PageExtent){PAGES_IN_ORDER, first, last, last - first + 1};
}

// 1625-31 ends at 1631, and 198-02 at 202.
static int64_t complete_end(int64_t first, Slice digits) {
    int64_t unit = 1;
    for (size_t i = 0; i < digits.size; i++) {
        unit *= 10;
    }
    int64_t last = first - first % unit + slice_number(digits);
    if (last < first && digits.data[0] == '0' && digits.size > 1) {
        last += unit;
    }
    return last >= first && last - first < LONGEST_SHORTENED_RANGE ? last : slice_number(digits);
}

static bool is_article_number(Page page) {
    return page.digits.size >= ARTICLE_NUMBER_DIGITS || slice_starts(page.digits, "0");
}

static bool numbered_alike(Page first, Page last) {
    if (!slice_equals_folded(first.suffix, last.suffix)) {
        return false;
    }
    if (last.prefix.size > 0) {
        return slice_equals_folded(first.prefix, last.prefix);
    }
    // The end may leave the prefix out, as in S41--49 and 59:1--10. But 604.4-604 is an abstract's
    // place on its page, and 024101-1 the first page of a numbered article.
    return (first.prefix.size == 0 || slice_last(first.prefix) == ':' ||
            slice_all(first.prefix, is_letter)) &&
           !(is_article_number(first) && last.digits.size < first.digits.size);
}

static PageExtent roman_extent(Slice first, Slice last) {
    int64_t from = roman_value(first);
    int64_t to = roman_value(last);
    // A lone C or L is as likely a cover or a letter.
    bool alike = from > 0 && to > 0 && is_upper(first.data[0]) == is_upper(last.data[0]) &&
                 (first.size > 1 || from <= 10);
    return alike ? extent_between(from, to) : (PageExtent){0};
}

// The 13 of 13:25 and the 14 of 14,169, or -1.
static int64_t leading_number(Page page) {
    char mark = slice_last(page.prefix);
    return mark == ':' || mark == ',' ? slice_number(slice_head(page.prefix, page.prefix.size - 1))
                                      : -1;
}

static bool leading_numbers_fall(Page first, Page last) {
    return slice_last(first.prefix) == slice_last(last.prefix) && leading_number(last) >= 0 &&
           leading_number(last) < leading_number(first);
}

// An end that repeats the article's number, as in 13:12--13:5, is written in full.
static bool may_be_shortened(Page first, Page last) {
    return (last.digits.size < first.digits.size || last.digits.data[0] == '0') &&
           slice_last(last.prefix) != ':';
}

// Meetings number their abstracts P3-1 and WE25-2, and e1234-12 is an article and its length.
static bool may_be_one_name(Page first, Page last) {
    return slice_all(first.prefix, is_letter) && last.prefix.size == 0 &&
           (last.digits.size == 1 || last.digits.size < first.digits.size);
}

PageExtent pages_extent(Slice first_text, Slice last_text) {
    int64_t from = slice_number(first_text);
    int64_t to = slice_number(last_text);
    if (from >= 0 && to >= from && first_text.size < ARTICLE_NUMBER_DIGITS &&
        first_text.size <= last_text.size) {
        return extent_between(from, to);
    }
    // What follows a space is a remark: 1149--1153 vol.2.
    last_text = slice_split(&last_text, ' ');
    Page first = page_parse(first_text);
    Page last = page_parse(last_text);
    from = slice_number(first.digits);
    to = slice_number(last.digits);
    if (from < 0 || to < 0) {
        return roman_extent(first_text, last_text);
    }
    if (!numbered_alike(first, last)) {
        return (PageExtent){.order = leading_numbers_fall(first, last) ? PAGES_REVERSED
                                                                       : PAGES_UNRELATED};
    }
    if (to < from && may_be_shortened(first, last)) {
        to = complete_end(from, last.digits);
    }
    if (to < from && may_be_one_name(first, last)) {
        return (PageExtent){0};
    }
    PageExtent extent = extent_between(from, to);
    // In S5--1200 the end need not be in the supplement.
    bool skips_prefix =
        first.prefix.size > last.prefix.size && last.digits.size > first.digits.size + 1;
    if (first.digits.size >= ARTICLE_NUMBER_DIGITS || skips_prefix) {
        extent.count = 0;
    }
    return extent;
}

bool pages_is_false_end(Slice first, Slice last) {
    return slice_is(last, "+") || slice_is(last, "&") || slice_is(last, "\\&") ||
           (slice_at(last, 0) == 'U' && slice_all(slice_from(last, 1), is_digit) &&
            is_digit(slice_at(first, 0)));
}
