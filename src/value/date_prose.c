// Dates as people write them.
#include "value/date.h"

enum { MOST_WORDS = 6 };

// In `shape`, Y is a number of four digits, n one of one or two, and M a month's name.
typedef struct {
    char shape[MOST_WORDS + 1];
    DatePart parts[MOST_WORDS];
    size_t count;
    bool has_dash;
    char marks[MOST_WORDS + 1]; // what stands before each word: its first sign, or else a space
} Words;

// What each word of a shape means: in lower case for the start, and in upper case for the end.
static const struct {
    const char *shape;
    const char *meaning;
} FORMS[] = {
    {"YM", "ym"},       {"MY", "my"},         {"Yn", "ym"},   {"nY", "my"},   {"YMn", "ymd"},
    {"MnY", "mdy"},     {"nMY", "dmy"},       {"Ynn", "ymd"}, {"nnY", "dmy"}, {"YY", "yY"},
    {"nnMY", "dDmy"},   {"MnnY", "mdDy"},     {"MMY", "mMy"}, {"YMM", "ymM"}, {"nMnMY", "dmDMy"},
    {"MnMnY", "mdMDy"}, {"YnnYnn", "ymdYMD"},
};

static bool take_separator(Slice *text, Words *words) {
    char first = text->data[0];
    if (slice_skip(text, "-") || slice_skip(text, "/") || slice_skip(text, "–")) {
        words->has_dash = true;
    } else if (slice_take_while(text, is_space).size > 0) {
        first = ' ';
    } else if (!slice_skip(text, ".") && !slice_skip(text, ",") && !slice_skip(text, "~")) {
        return false;
    }
    if (words->marks[words->count] == '\0' || words->marks[words->count] == ' ') {
        words->marks[words->count] = first;
    }
    return true;
}

static bool take_word(Slice *text, Words *words) {
    Slice digits = slice_take_while(text, is_digit);
    Slice letters = slice_take_while(text, is_letter);
    DatePart part = digits.size > 0 ? date_part(digits) : month_named(letters);
    bool is_ordinal = slice_is(letters, "st") || slice_is(letters, "nd") ||
                      slice_is(letters, "rd") || slice_is(letters, "th");
    if (part.number == 0 || words->count == MOST_WORDS || digits.size == 3 || digits.size > 4 ||
        (digits.size > 0 && letters.size > 0 && !is_ordinal)) {
        return false;
    }
    words->shape[words->count] = "MnnnY"[digits.size];
    words->parts[words->count++] = part;
    return true;
}

static bool assign_meaning(const Words *words, const char *meaning, Period *period) {
    *period = (Period){0};
    bool is_range = false;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < words->count; i++) {
            if (is_upper(meaning[i]) != (pass == 1)) {
                continue;
            }
            if (pass == 1 && !is_range) {
                period->end = period->start;
                is_range = true;
            }
            Date *date = is_range ? &period->end : &period->start;
            char letter = to_lower(meaning[i]);
            *(letter == 'y'   ? &date->year
              : letter == 'm' ? &date->month
                              : &date->day) = words->parts[i];
        }
    }
    // "Dec-Jan 2019" does not say which year each end is in.
    return !is_range || (words->has_dash &&
                         (strchr(meaning, 'Y') || date_compare(&period->start, &period->end) < 0));
}

static bool has_shape(const Words *words, const char *shape) {
    return strcmp(words->shape, shape) == 0;
}

// 2019-05/06 is two months, and "2019, 12, 3" a year, a volume and an issue.
static bool has_uneven_marks(const Words *words) {
    bool is_numeric = !strchr(words->shape, 'M');
    return is_numeric &&
           (words->marks[1] == ',' || (words->count >= 3 && words->marks[1] != words->marks[2]) ||
            (words->count == 6 && words->marks[4] != words->marks[5]));
}

static bool has_two_orders(const Words *words) {
    int first = words->parts[0].number;
    int second = words->parts[1].number;
    return has_shape(words, "nnY") && first <= 12 && second <= 12 && first != second;
}

// Numbers alone may be in more than one order.
static const char *settle_order(const Words *words, const char *meaning) {
    int first = words->parts[0].number;
    int second = words->parts[1].number;
    if (has_shape(words, "nnY") && first <= 12 && second > 12) {
        return "mdy";
    }
    bool may_be_years = has_shape(words, "Yn") && (second > 12 || second > first % 100);
    return may_be_years || has_two_orders(words) || (has_shape(words, "nY") && first > 12)
               ? NULL
               : meaning;
}

static bool read_words(Slice text, Words *words) {
    *words = (Words){0};
    while (text.size > 0) {
        if (!take_separator(&text, words) && !take_word(&text, words)) {
            return false;
        }
    }
    return words->count > 1 && !has_uneven_marks(words);
}

bool date_read_prose(Slice text, Period *period) {
    if (text.size == 8 && date_read_compact(text, period)) {
        return period->start.month.number <= 12 && part_is_known(period->start.month) &&
               part_is_known(period->start.day);
    }
    Words words;
    if (!read_words(text, &words)) {
        return false;
    }
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        if (has_shape(&words, FORMS[i].shape)) {
            const char *meaning = settle_order(&words, FORMS[i].meaning);
            return meaning && assign_meaning(&words, meaning, period);
        }
    }
    return false;
}

bool date_read_ambiguous(Slice text, Date *day_first) {
    Words words;
    if (!read_words(text, &words) || !has_two_orders(&words)) {
        return false;
    }
    *day_first = (Date){words.parts[2], words.parts[1], words.parts[0]};
    return true;
}

bool date_read_month_and_day(Slice text, Date *date) {
    Words words;
    if (!read_words(text, &words) || words.has_dash ||
        !(has_shape(&words, "Mn") || has_shape(&words, "nM"))) {
        return false;
    }
    bool day_first = has_shape(&words, "nM");
    date->month = words.parts[day_first];
    date->day = words.parts[!day_first];
    return true;
}

static bool is_not_digit(char c) {
    return !is_digit(c);
}

bool years_take(Slice *text, DatePart *year) {
    while (text->size > 0) {
        slice_take_while(text, is_not_digit);
        Slice digits = slice_take_while(text, is_digit);
        if (digits.size == 4) {
            *year = date_part(digits);
            return true;
        }
    }
    return false;
}
