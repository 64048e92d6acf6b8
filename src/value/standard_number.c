#include "value/standard_number.h"

#include "value/spelling.h"

#include <stdio.h>

static char modulo_11(const char *digits, size_t size) {
    size_t sum = 0;
    for (size_t i = 0; i + 1 < size; i++) {
        sum += (size_t)(digits[i] - '0') * (size - i);
    }
    return "0X987654321"[sum % 11];
}

static char modulo_10(const char *digits) {
    size_t sum = 0;
    for (size_t i = 0; i + 1 < ISBN13_SIZE; i++) {
        sum += (size_t)(digits[i] - '0') * (i % 2 ? 3 : 1);
    }
    return "0987654321"[sum % 10];
}

char number_check_digit(const Number *number) {
    if (number->size == ISSN_SIZE || number->size == ISBN10_SIZE) {
        return modulo_11(number->digits, number->size);
    }
    return (char)(number->size == ISBN13_SIZE ? modulo_10(number->digits) : '\0');
}

NumberKind number_kind(const Number *number) {
    if (number->stray) {
        return NUMBER_NONE;
    }
    if (number->size != ISBN13_SIZE) {
        return number->size == ISSN_SIZE     ? NUMBER_ISSN
               : number->size == ISBN10_SIZE ? NUMBER_ISBN
                                             : NUMBER_NONE;
    }
    Slice digits = {number->digits, ISBN13_SIZE};
    if (slice_starts(digits, "9790")) {
        return NUMBER_ISMN;
    }
    return slice_starts(digits, "978") || slice_starts(digits, "979") ? NUMBER_ISBN : NUMBER_NONE;
}

bool number_starts_as_long_isbn(const Number *number) {
    Slice digits = {number->digits, ISBN10_SIZE};
    return number->size == ISBN10_SIZE &&
           (slice_starts(digits, "978") || slice_starts(digits, "979"));
}

bool number_lost_zeros(const Number *number, size_t size) {
    return !number->stray && number->size < size && number->size + 2 >= size &&
           modulo_11(number->digits, number->size) == number->digits[number->size - 1];
}

bool issn_is_plain(Slice text) {
    if (text.size != ISSN_SIZE + 1 || text.data[4] != '-') {
        return false;
    }
    char digits[ISSN_SIZE];
    memcpy(digits, text.data, 4);
    memcpy(digits + 4, text.data + 5, 4);
    return slice_all((Slice){digits, ISSN_SIZE - 1}, is_digit) &&
           modulo_11(digits, ISSN_SIZE) == digits[ISSN_SIZE - 1];
}

static void add_character(Number *number, char c) {
    bool follows_x =
        number->size > 0 && number->size <= ISBN13_SIZE && number->digits[number->size - 1] == 'X';
    if (!number->stray && follows_x) {
        number->stray = 'X';
    } else if (!number->stray && !is_digit(c) && to_upper(c) != 'X') {
        number->stray = c;
    }
    if (number->size < ISBN13_SIZE) {
        number->digits[number->size] = to_upper(c);
    }
    number->size++;
}

// Letters that follow a whole number are a qualifier. Within one, they are mistakes.
static void take_group(Slice *rest, Number *number) {
    while (is_alphanumeric(slice_at(*rest, 0))) {
        char c = rest->data[0];
        bool is_word = is_letter(c) && is_letter(slice_at(*rest, 1));
        if (is_letter(c) && (is_word || !is_digit(slice_at(*rest, 1))) &&
            (number_is_valid(number) || (is_word && number->size >= SHORTEST_NUMBER))) {
            break;
        }
        add_character(number, c);
        *rest = slice_from(*rest, 1);
    }
    // Some exporters protect every capital.
    if (slice_at(*rest, 0) == '{' && slice_skip(rest, "{X}")) {
        add_character(number, 'X');
    }
    number->text = slice_between(number->text.data, rest->data);
}

typedef struct {
    size_t hyphens;
    size_t dashes;
    size_t spaces;
} Gap;

// The size of TeX's spelling of a hyphen, a space or a place to break the line; or 0.
static size_t count_tex_gap(Slice text, Gap *gap) {
    static const struct {
        const char *spelling;
        char meant;
    } FORMS[] = {
        {"{-}", '-'},
        {"\\hyp{}", '-'},
        {"\\,", ' '},
        {"\\ ", ' '},
        {"\\-", '\0'},
        {"\\allowbreak{}", '\0'},
        {"\\allowbreak ", '\0'},
        {"\\allowbreak", '\0'},
    };
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        if (slice_starts(text, FORMS[i].spelling)) {
            gap->hyphens += FORMS[i].meant == '-';
            gap->spaces += FORMS[i].meant == ' ';
            return strlen(FORMS[i].spelling);
        }
    }
    return 0;
}

// Counts the sign that `text` starts with, and returns its size; or 0 if it is no part of a gap.
static size_t count_gap(Slice text, Gap *gap) {
    char c = slice_at(text, 0);
    if (c == '\\' || c == '{') {
        return count_tex_gap(text, gap);
    }
    bool is_blank = is_space(c) || c == '~';
    size_t dash = false_hyphen_size(text);
    gap->hyphens += c == '-';
    gap->spaces += is_blank;
    gap->dashes += dash > 0;
    return c == '-' || is_blank ? 1 : dash;
}

// Moves past what parts two groups. Moves nothing, and returns false, if no group follows.
static bool take_gap(Slice *text, Gap *gap) {
    Slice rest = *text;
    *gap = (Gap){0};
    for (size_t size = 1; size > 0; rest = slice_from(rest, size)) {
        size = count_gap(rest, gap);
    }
    char first = slice_at(rest, 0);
    char second = slice_at(rest, 1);
    bool is_group = is_digit(first) || (to_upper(first) == 'X' && !is_letter(second)) ||
                    (gap->spaces == 0 && is_letter(first) && is_digit(second)) ||
                    (first == '{' && slice_starts(rest, "{X}"));
    if (!is_group || rest.size == text->size) {
        return false;
    }
    *text = rest;
    return true;
}

static void add_gap(Number *number, Gap gap) {
    size_t marks = gap.hyphens + gap.dashes;
    number->hyphens += marks > 0;
    number->has_odd_gap |= gap.dashes > 0 || (marks > 0 && marks + gap.spaces > 1);
}

// Takes groups up to the next space.
static void take_run(Slice *rest, Number *number) {
    take_group(rest, number);
    Gap gap;
    for (Slice next = *rest; take_gap(&next, &gap) && gap.spaces == 0; next = *rest) {
        add_gap(number, gap);
        take_group(&next, number);
        *rest = next;
    }
}

static int likelihood(const Number *number) {
    if (number_kind(number) == NUMBER_NONE) {
        return 0;
    }
    return number_is_valid(number) || number->size == ISBN13_SIZE ? 2 : 1;
}

// Of the places where a number with spaces in it could end, picks the likeliest.
static Number read_number(Slice rest) {
    Number best = {.text = rest};
    take_run(&rest, &best);
    bool is_fragment = best.size < SHORTEST_NUMBER;
    Gap gap;
    for (Number longer = best; longer.size < ISBN13_SIZE && take_gap(&rest, &gap);) {
        add_gap(&longer, gap);
        take_run(&rest, &longer);
        bool is_as_likely = likelihood(&longer) >= likelihood(&best);
        if (is_as_likely && (likelihood(&longer) > 0 || is_fragment)) {
            best = longer;
        }
    }
    if (best.size == ISBN13_SIZE && best.digits[ISBN13_SIZE - 1] == 'X' && !best.stray) {
        best.stray = 'X';
    }
    return best;
}

// Whether `text` starts with the 10 or 13 of a label such as "ISBN-13:".
static bool is_label_number(Slice before, Slice text) {
    if (slice_last(before) == '-' || slice_last(before) == ' ') {
        before.size--;
    }
    return (slice_starts(text, "10") || slice_starts(text, "13")) && !is_digit(slice_at(text, 2)) &&
           slice_at(text, 2) != '-' && slice_ends_folded(before, "isbn");
}

bool number_take(Slice *list, Number *number) {
    size_t depth = 0;
    for (size_t i = 0; i < list->size; i++) {
        char c = list->data[i];
        depth += c == '(' || (c == '[' && i > 0 && list->data[i - 1] == ' ');
        depth -= (c == ')' || c == ']') && depth > 0;
        if (depth > 0 || !is_digit(c)) {
            continue;
        }
        if (is_label_number(slice_head(*list, i), slice_from(*list, i))) {
            i++;
            continue;
        }
        *number = read_number(slice_from(*list, i));
        *list = slice_from(*list, i + number->text.size);
        return true;
    }
    return false;
}

// The size of the publisher's code that `rest` starts with, or 0.
static size_t publisher_size(Slice ranges, const char *rest) {
    while (ranges.size > 0) {
        Slice last = slice_split(&ranges, ' ');
        Slice first = slice_split(&last, '-');
        if (strncmp(rest, first.data, first.size) >= 0 &&
            strncmp(rest, last.data, last.size) <= 0) {
            return first.size;
        }
    }
    return 0;
}

bool number_hyphenate(const Number *number, char out[static HYPHENATED_ROOM]) {
    if (number->size == ISSN_SIZE) {
        return snprintf(out, HYPHENATED_ROOM, "%.4s-%.4s", number->digits, number->digits + 4) > 0;
    }
    bool is_long = number->size == ISBN13_SIZE;
    const char *digits = number->digits + (is_long ? 3 : 0);
    for (const char *const *row = ISBN_GROUPS; *row; row++) {
        int group = (int)strcspn(*row + 4, " ");
        if (memcmp(*row, is_long ? number->digits : "978", 3) != 0 ||
            memcmp(*row + 4, digits, (size_t)group) != 0) {
            continue;
        }
        int publisher = (int)publisher_size(slice_of(*row + 5 + group), digits + group);
        int item = ISBN10_SIZE - 1 - group - publisher;
        return publisher > 0 &&
               snprintf(out, HYPHENATED_ROOM, "%.*s%.*s-%.*s-%.*s-%c", is_long ? 4 : 0, *row, group,
                        digits, publisher, digits + group, item, digits + group + publisher,
                        digits[ISBN10_SIZE - 1]) > 0;
    }
    return false;
}
