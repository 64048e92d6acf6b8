#include "value/mark.h"

#include "base/hash.h"

// A small number is its own mark, so that no two pages or volumes are taken for one.
uint16_t mark_of(Slice text) {
    if (text.size == 0) {
        return 0;
    }
    int64_t number = slice_number(text);
    uint64_t hash = number >= 0 ? (uint64_t)number : hash_folded(text);
    return (uint16_t)(hash % UINT16_MAX + 1);
}

static bool is_not_digit(char c) {
    return !is_digit(c);
}

uint16_t number_mark(Slice text) {
    Slice number = text;
    slice_take_while(&number, is_not_digit);
    return mark_of(number.size > 0 ? number : text);
}

static bool is_in_dotted_number(char c) {
    return is_digit(c) || c == '.' || c == '-';
}

uint16_t dotted_number_mark(Slice text) {
    slice_take_while(&text, is_not_digit);
    Slice number = slice_take_while(&text, is_in_dotted_number);
    number.size -= slice_last(number) == '.';
    return mark_of(number);
}

uint16_t edition_mark(Slice words) {
    static const char *const ORDINALS[] = {"first", "second",  "third",  "fourth", "fifth",
                                           "sixth", "seventh", "eighth", "ninth"};
    Slice rest = words;
    int64_t number = slice_number(slice_take_while(&rest, is_digit));
    for (size_t i = 0; number < 0 && words.size > 0 && i < COUNT(ORDINALS); i++) {
        number = slice_skip(&rest, ORDINALS[i]) ? (int64_t)i + 1 : number;
    }
    slice_take_while(&rest, is_letter);
    bool is_plain = rest.size == 0 || slice_is(rest, " ed") || slice_is(rest, " edition");
    return number > 0 && is_plain ? (uint16_t)(number - 1) : mark_of(words);
}

static bool is_minor_word(Slice word) {
    static const Slice WORDS[] = {
        SLICE_INIT("of"), SLICE_INIT("the"), SLICE_INIT("and"),  SLICE_INIT("on"),
        SLICE_INIT("in"), SLICE_INIT("for"), SLICE_INIT("proc"), SLICE_INIT("proceedings"),
    };
    for (size_t i = 0; i < COUNT(WORDS); i++) {
        if (slice_equals_name(word, WORDS[i])) {
            return true;
        }
    }
    return false;
}

uint16_t container_mark(Slice words) {
    char initials[32];
    size_t count = 0;
    Slice first = words;
    while (words.size > 0 && count < sizeof initials) {
        Slice word = slice_split(&words, ' ');
        if (word.size > 0 && !is_digit(word.data[0]) && !is_minor_word(word)) {
            first = count == 0 ? word : first;
            // A letter outside ASCII is told by its second byte.
            initials[count++] = slice_at(word, !is_ascii(word.data[0]));
        }
    }
    return mark_of(count > 1                      ? (Slice){initials, count}
                   : is_ascii(slice_at(first, 0)) ? slice_head(first, 4)
                                                  : first);
}

uint16_t isbn_mark(Slice text) {
    char digits[12];
    size_t count = 0;
    for (size_t i = 0; i < text.size && count < sizeof digits; i++) {
        if (is_digit(text.data[i])) {
            digits[count++] = text.data[i];
        }
    }
    Slice number = {digits, count};
    return mark_of(slice_head(slice_from(number, slice_starts(number, "978") ? 3 : 0), 9));
}
