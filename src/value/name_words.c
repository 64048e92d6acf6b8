#include "value/name_words.h"

#include "base/memory.h"
#include "value/given_names.h"
#include "value/name.h"
#include "value/word.h"

// Each word stands under its size in bytes, so that a search looks at few.
typedef Slice BySize[25];

static const BySize BODIES = {
    [3] = SLICE_INIT("inc llc ltd"),
    [4] = SLICE_INIT("corp gmbh labs team"),
    [5] = SLICE_INIT("group world"),
    [6] = SLICE_INIT("agency museum"),
    [7] = SLICE_INIT(
        "academy centers federal library limited nations network project society systems verband"),
    [8] = SLICE_INIT("alliance division european institut istituto ministry national research "
                     "services software"),
    [9] = SLICE_INIT("authority bundesamt coalition committee community institute instituto "
                     "programme société solutions"),
    [10] = SLICE_INIT("commission consortium department developers federation foundation "
                      "government industries initiative institutes laboratory ministerio ministère "
                      "parliament university"),
    [11] = SLICE_INIT("asociación association corporation directorate electronics institution "
                      "instruments ministerium "
                      "observatory partnership secretariat universidad università université"),
    [12] = SLICE_INIT("associação contributors gesellschaft laboratories organisation "
                      "organization technologies universidade universität"),
    [13] = SLICE_INIT(
        "collaboration collaborative collaborators international investigators semiconductor"),
    [14] = SLICE_INIT("administration комитет Комитет"),
    [16] = SLICE_INIT("академия Академия институт Институт общество Общество"),
    [22] = SLICE_INIT("организация Организация университет Университет"),
    [24] = SLICE_INIT("министерство Министерство"),
};

static const BySize MAYBE_BODIES = {
    [3] = SLICE_INIT("lab"),
    [4] = SLICE_INIT("bank"),
    [5] = SLICE_INIT("board union"),
    [6] = SLICE_INIT("bureau center centre office school survey"),
    [7] = SLICE_INIT("college company council program service"),
};

// See may_be_stand_in() before adding one.
static const BySize STAND_INS = {
    [4] = SLICE_INIT("name"),
    [5] = SLICE_INIT("names"),
    [6] = SLICE_INIT("author"),
    [7] = SLICE_INIT("authors surname"),
    [8] = SLICE_INIT("coauthor forename lastname"),
    [9] = SLICE_INIT("firstname givenname"),
    [10] = SLICE_INIT("authorname authorship familyname"),
};

// Case matters here: DR and MD are initials, and Md is short for Muhammad.
static const Slice TITLES[] = {
    SLICE_INIT("Dr"),     SLICE_INIT("Prof"),      SLICE_INIT("PhD"),  SLICE_INIT("Ph.D"),
    SLICE_INIT("Phd"),    SLICE_INIT("DPhil"),     SLICE_INIT("MSc"),  SLICE_INIT("M.Sc"),
    SLICE_INIT("BSc"),    SLICE_INIT("B.Sc"),      SLICE_INIT("MBBS"), SLICE_INIT("FRCP"),
    SLICE_INIT("PharmD"), SLICE_INIT("Professor"), SLICE_INIT("Mr"),   SLICE_INIT("Mrs"),
};

static ALWAYS_INLINE bool is_among(Slice word, const BySize table) {
    Slice words = table[word.size];
    char first = to_lower(word.data[0]);
    for (size_t at = 0; at + word.size <= words.size; at += word.size + 1) {
        if (words.data[at] == first &&
            slice_equals_folded(word, (Slice){words.data + at, word.size})) {
            return true;
        }
    }
    return false;
}

static bool is_title(Slice word) {
    for (size_t i = 0; i < COUNT(TITLES); i++) {
        if (slice_equals(word, TITLES[i])) {
            return true;
        }
    }
    return false;
}

static ALWAYS_INLINE NameWord kind_of_bare(Slice word) {
    if (word.size == 0 || word.size >= COUNT(BODIES)) {
        return NAME_WORD_OTHER;
    }
    return is_among(word, BODIES)         ? NAME_WORD_BODY
           : is_among(word, MAYBE_BODIES) ? NAME_WORD_MAYBE_BODY
           : is_among(word, STAND_INS)    ? NAME_WORD_STAND_IN
                                          : NAME_WORD_OTHER;
}

static bool is_punctuation(char c) {
    return c == '.' || c == ',' || c == ';' || c == ':';
}

static Slice without_punctuation(Slice word) {
    while (is_punctuation(slice_last(word))) {
        word.size--;
    }
    return word;
}

NameWord name_word_kind(Slice word) {
    word = without_punctuation(word);
    return is_title(word) ? NAME_WORD_TITLE : kind_of_bare(word);
}

// A small letter, or a byte of a Latin letter with an accent.
static ALWAYS_INLINE bool is_inner_byte(char c) {
    return is_lower(c) || ((unsigned char)c >= 0x80 && (unsigned char)c <= 0xC5);
}

// A word of more than two letters that is a title, or a part of a stand-in or of a byline.
static ALWAYS_INLINE bool is_telling(Slice word) {
    return word.size == 3
               ? slice_is(word, "Phd") || slice_is(word, "Mrs") || slice_is(word, "Doe")
               : slice_starts(word, "Prof") || slice_is(word, "Member") || slice_is(word, "Ieee");
}

// Moves "Berg" or "Anne-Marie" out of `name`, and returns whether it is an ordinary word.
static ALWAYS_INLINE bool take_ordinary_word(Slice *name) {
    const char *start = name->data;
    const char *end = slice_end(*name);
    const char *at = start + 1;
    while (at < end && (is_inner_byte(*at) || *at == '-' || (at[-1] == '-' && is_upper(*at)))) {
        at++;
    }
    *name = slice_between(at, end);
    Slice word = slice_between(start, at);
    if (word.size == 2) {
        return start[1] != 'r'; // Dr, Jr
    }
    return kind_of_bare(word) == NAME_WORD_OTHER && !is_telling(word);
}

bool name_is_ordinary(Slice name) {
    enum { MOST_WORDS = 4 };
    bool has_comma = false;
    for (size_t words = 1; words <= MOST_WORDS && is_upper(slice_at(name, 0)); words++) {
        bool is_initial = !is_inner_byte(slice_at(name, 1));
        if (is_initial) {
            name = slice_from(name, slice_at(name, 1) == '.' ? 2 : 1);
        } else if (!take_ordinary_word(&name)) {
            return false;
        }
        if (name.size == 0) {
            return has_comma || !is_initial;
        }
        if (name.data[0] == ',' && words == 1 && !is_initial) {
            has_comma = true;
            name = slice_from(name, 1);
        }
        // Initials may touch each other: J.H. and JH.
        if (slice_at(name, 0) == ' ') {
            name = slice_from(name, 1);
        } else if (!is_initial || is_inner_byte(slice_at(name, 1))) {
            return false;
        }
    }
    return false;
}

static bool is_acronym_in_brackets(Slice word) {
    return word.size >= strlen("(UN)") && word.data[0] == '(' && slice_last(word) == ')' &&
           slice_all(slice_part(word, 1, word.size - 1), is_upper);
}

bool name_is_organisation(Slice name) {
    Slice rest = name;
    size_t words = 0;
    bool is_certain = false;
    bool is_likely = false;
    bool has_initial = false;
    for (Slice word; (word = name_take_word(&rest)).size > 0; words++) {
        NameWord kind = name_word_kind(word);
        is_certain |= kind == NAME_WORD_BODY;
        is_likely |= kind == NAME_WORD_MAYBE_BODY || slice_is(word, "for") ||
                     (words > 1 && is_acronym_in_brackets(word));
        has_initial |= is_upper(word.data[0]) && without_punctuation(word).size == 1;
    }
    if (is_certain) {
        return words > 2 || !has_initial;
    }
    rest = name;
    return is_likely && words > 2 && !has_initial && name_find(name, ',') == NOT_FOUND &&
           !is_common_given_name(name_take_word(&rest));
}

// Each stand-in has one of these in it.
static bool may_be_stand_in(Slice name) {
    return slice_find_folded(name, "name") != NOT_FOUND ||
           slice_find_folded(name, "uthor") != NOT_FOUND;
}

// Doe is a family name too, so only these count.
static bool is_john_doe(Slice name) {
    return slice_is(name, "John Doe") || slice_is(name, "Jane Doe") ||
           slice_is(name, "Doe, John") || slice_is(name, "Doe, Jane");
}

bool name_is_stand_in(Slice name) {
    if (is_john_doe(name)) {
        return true;
    }
    if (!may_be_stand_in(name)) {
        return false;
    }
    bool found = false;
    for (Slice word; (word = without_punctuation(name_take_word(&name))).size > 0;) {
        bool is_numbered = is_digit(slice_last(word));
        word.size -= is_numbered;
        if (kind_of_bare(word) == NAME_WORD_STAND_IN) {
            found = true;
        } else if (word.size > 0 && !name_is_initials(word) &&
                   !word_is_listed(word, "first second third last one two three given family full "
                                         "your other another no indicated unknown")) {
            return false;
        }
    }
    return found;
}

bool name_is_membership(Slice name) {
    bool is_telling = false;
    size_t words = 0;
    for (Slice word; (word = without_punctuation(name_take_word(&name))).size > 0; words++) {
        is_telling |= word_is_listed(word, "member ieee");
        if (!word_is_listed(word, "member ieee fellow senior student graduate associate life")) {
            return false;
        }
    }
    return is_telling && words > 1;
}
