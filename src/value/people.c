#include "value/people.h"

#include "base/classes.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "value/fold.h"
#include "value/given_names.h"
#include "value/markup.h"
#include "value/name.h"
#include "value/name_words.h"
#include "value/tex.h"
#include "value/word.h"

enum { MOST_WORDS = 5, SHORTEST_PAIR = 14, LONGEST_SEARCHED = 400 };

static const char COMMON_WORDS[] = "of for the on and Inc. Ltd. University Department Institute";
static const char HONOURS[] = "Filho Neto Sobrinho Junior Júnior Esq. PhD Ph.D. S.J. SJ O.P. Sir";

// What stands between two commas.
typedef struct {
    Slice first_word;
    Slice last_word;
    size_t words;
    size_t initials; // how many of the words are
    bool begins_with_initial;
    bool ends_with_initial;
    bool begins_with_particle;
    bool is_suffix;
    bool has_common_word; // one that an organisation has in its name, and a person does not
} Part;

static Slice drop_final(Slice text, const char *bytes) {
    while (text.size > 0 && slice_last(text) != '\0' && strchr(bytes, slice_last(text))) {
        text.size--;
    }
    return text;
}

// What people write in place of a last name for "others", which must be that word and no more.
static bool stands_for_others(Slice name) {
    char last = slice_last(name);
    return (last == '.' && (slice_is(name, "others.") || slice_is(name, "..."))) ||
           (last == 'r' && slice_is(name, "other"));
}

Slice people_et_al(Slice name) {
    if (stands_for_others(name)) {
        return name;
    }
    Slice none = slice_from(name, name.size);
    Slice text = name;
    while (slice_last(text) == '.' || slice_last(text) == '}' || slice_last(text) == ',') {
        text.size--;
    }
    if (!slice_ends_folded(text, "al")) {
        return none;
    }
    Slice gap = slice_head(text, text.size - 2);
    text = drop_final(gap, " .~\\\t\r\n");
    bool is_one_word = text.size == gap.size;
    if (!(is_one_word ? slice_ends(text, "et") : slice_ends_folded(text, "et"))) {
        return none;
    }
    text.size -= 2;
    if (text.size > 0 && drop_final(text, " ,.~{\t\r\n").size == text.size) {
        return none;
    }
    static const char *const OPENERS[] = {"\\emph{", "\\textit{", "{\\em ", "{\\it ", "{"};
    for (size_t i = 0; i < COUNT(OPENERS); i++) {
        if (slice_ends(text, OPENERS[i])) {
            text.size -= strlen(OPENERS[i]);
        }
    }
    return slice_from(name, text.size);
}

static bool is_padding(char c) {
    return is_space(c) || c == ',';
}

// The ampersand of AT&T or Texas A&M is a part of the word.
static bool is_within_acronym(Slice before, Slice after) {
    return is_upper(slice_last(before)) && is_upper(slice_at(after, 0)) &&
           !is_lower(slice_at(after, 1));
}

// Moves text out of `rest` up to a sign that joins people, and returns that sign.
static Slice take_sign(Slice *rest) {
    const char *first = rest->data;
    while (rest->size > 0) {
        const char *start = rest->data;
        if (slice_skip(rest, "&") || slice_skip(rest, "\\&") || slice_skip(rest, "{\\&}")) {
            int32_t character = entity_take_layers(rest);
            if ((character == 0 || character == '&') &&
                !is_within_acronym(slice_between(first, start), *rest)) {
                return slice_between(start, rest->data);
            }
        } else if (slice_skip(rest, ";")) {
            return slice_between(start, rest->data);
        } else if (*start == '{') {
            tex_take_group(rest);
        } else {
            *rest = slice_from(*rest, *start == '\\' ? 2 : 1);
        }
    }
    return *rest;
}

Slice people_take_run(Slice *text, Slice *joint) {
    const char *start = text->data;
    Slice sign = take_sign(text);
    Slice run = drop_final(slice_between(start, sign.data), " ,\t\r\n");
    slice_take_while(text, is_padding);
    *joint = sign.size > 0 ? slice_between(slice_end(run), text->data) : sign;
    return run;
}

static Part take_part(Slice *run) {
    Slice text = name_take_part(run);
    Part part = {.is_suffix = name_is_suffix(text) || word_is_listed(text, HONOURS)};
    for (Slice word; (word = name_take_word(&text)).size > 0;) {
        part.ends_with_initial = name_is_initials(word) && !name_is_suffix(word);
        part.initials += part.ends_with_initial;
        part.has_common_word |= word_is_listed(word, COMMON_WORDS);
        part.last_word = word;
        if (part.words++ == 0) {
            part.first_word = word;
            part.begins_with_initial = part.ends_with_initial && slice_last(word) == '.';
            part.begins_with_particle = is_lower(word.data[0]) || name_is_particle(word);
        }
    }
    return part;
}

static bool is_whole_name(Part part) {
    return part.words >= 2 && part.words <= MOST_WORDS && part.initials < part.words &&
           (!part.begins_with_particle || part.ends_with_initial) && !part.has_common_word;
}

static bool is_family_name(Part part) {
    return part.words >= 1 && part.words <= 3 && part.initials == 0 && !part.has_common_word &&
           !part.is_suffix;
}

// One comma is what "Family, Given" has, so only initials in the wrong place tell two people.
static Commas judge_two(Part first, Part second) {
    if (!is_whole_name(first) || !is_whole_name(second)) {
        return COMMAS_FIT;
    }
    if (first.initials > 0 && first.ends_with_initial == second.ends_with_initial) {
        return first.ends_with_initial ? COMMAS_TWO_INVERTED : COMMAS_TWO;
    }
    if (first.ends_with_initial || second.ends_with_initial) {
        return COMMAS_FIT;
    }
    return COMMAS_TWO_IN_FULL;
}

Commas people_commas(Slice run) {
    Part first = take_part(&run);
    if (run.size == 0) {
        return COMMAS_FIT;
    }
    Part second = take_part(&run);
    if (run.size == 0) {
        return judge_two(first, second);
    }
    bool all_whole = is_whole_name(first) && is_whole_name(second);
    bool all_paired = is_family_name(first) && second.words > 0 && !second.is_suffix;
    size_t with_initials = second.initials > 0;
    size_t count = 2;
    for (; run.size > 0; count++) {
        Part part = take_part(&run);
        all_whole &= is_whole_name(part);
        all_paired &= count % 2 ? part.words > 0 && !part.has_common_word && !part.is_suffix
                                : is_family_name(part);
        with_initials += count % 2 && part.initials > 0;
    }
    if (count == 3 && (second.is_suffix || second.words == 0)) {
        return COMMAS_FIT;
    }
    if (all_paired && count % 2 == 0 && with_initials > 0) {
        return COMMAS_PAIR;
    }
    return all_whole ? COMMAS_PART : COMMAS_UNCLEAR;
}

static bool key_has_word(Slice key, Slice word) {
    Buffer folded = {0};
    fold_letters(word, true, &folded);
    buffer_add_byte(&folded, '\0');
    bool has_word = folded.size > 2 && slice_find_folded(key, folded.data) != NOT_FOUND;
    buffer_free(&folded);
    return has_word;
}

// One person would have a family name at the start, and a given name at the end.
bool people_are_two(Slice run, Slice key) {
    Part first = take_part(&run);
    Part second = take_part(&run);
    if (is_common_given_name(second.last_word) || key_has_word(key, first.first_word)) {
        return false;
    }
    return is_common_given_name(first.first_word) ||
           (key_has_word(key, first.last_word) && is_common_given_name(second.first_word));
}

bool people_is_plainly_one(Slice name) {
    Part first = take_part(&name);
    if (name.size == 0) {
        return is_whole_name(first) &&
               (first.begins_with_initial || (first.initials > 0 && !first.ends_with_initial));
    }
    Part second = take_part(&name);
    return name.size == 0 && is_family_name(first) && second.words <= 3 && !second.has_common_word;
}

static bool is_person(Slice text, bool needs_initial) {
    Part part = take_part(&text);
    return text.size == 0 && is_whole_name(part) && part.words <= 4 &&
           (part.initials > 0 || (!needs_initial && is_common_given_name(part.first_word)));
}

// "et" and "y" also stand inside one name, as in "José Ortega y Gasset Spottorno".
static bool joins_people(Slice before, Slice word, Slice after) {
    bool is_ambiguous = slice_is(word, "et") || slice_is(word, "y");
    return (is_ambiguous || word_is_listed(word, "und adn nad amd ans annd andd / +")) &&
           (is_person(before, is_ambiguous) || is_person(after, is_ambiguous)) &&
           name_find(after, ' ') != NOT_FOUND && name_find(before, ' ') != NOT_FOUND &&
           (!is_ambiguous || is_person(after, true));
}

static Slice find_false_word(Slice name) {
    Slice rest = name;
    Slice previous = name_take_word(&rest);
    for (Slice word; (word = name_take_word(&rest)).size > 0; previous = word) {
        Slice before = slice_between(name.data, slice_end(previous));
        Slice after = slice_trim(rest);
        if (word.size > 3 && slice_starts(word, "and") && is_upper(word.data[3])) {
            return slice_between(slice_end(previous), word.data + 3);
        }
        if (after.size > 0 && slice_ends(word, ".and")) {
            return slice_between(slice_end(word) - 3, after.data);
        }
        if (!is_upper(word.data[0]) && joins_people(before, word, after)) {
            return slice_between(slice_end(previous), after.data);
        }
    }
    return slice_head(name, 0);
}

// Chinese and Japanese lists are written with these, which BibTeX takes for letters.
static bool is_wide_comma(Slice sign) {
    return slice_is(sign, "，") || slice_is(sign, "；") || slice_is(sign, "、");
}

// Most names have no word in lower case, and are passed after one look at each byte.
Slice people_false_and(Slice name) {
    if (name.size < SHORTEST_PAIR || name.size > LONGEST_SEARCHED || name.data[0] == '{') {
        return slice_head(name, 0);
    }
    for (size_t i = 1; i + 3 < name.size; i++) {
        char next = name.data[i + 1];
        if (name.data[i] == ' ' &&
            (is_lower(next) || next == '/' || next == '+' || name.data[i - 1] == 'd')) {
            return find_false_word(name);
        }
        if (!is_ascii(name.data[i - 1]) && is_wide_comma(slice_part(name, i, i + 3))) {
            return slice_part(name, i, i + 3);
        }
    }
    return slice_head(name, 0);
}

// Names of two to four characters, as in 张三；李四. One comma may part family name and given name.
static bool are_several_in_ideographs(Slice text) {
    enum { FIRST_KANA = 0x3040, LAST_HANGUL = 0xD7A3, LONGEST = 4, LONGEST_PART = 2 };
    size_t names = 0;
    size_t length = 0;
    bool is_certain = false;
    size_t shortest = LONGEST;
    for (bool at_end = false; !at_end;) {
        at_end = text.size == 0;
        int32_t c = at_end ? ',' : utf8_take(&text);
        bool is_list_sign = c == ';' || c == 0xFF1B || c == 0x3001;
        if (c >= FIRST_KANA && c <= LAST_HANGUL && length < LONGEST) {
            length++;
        } else if ((is_list_sign || c == ',' || c == 0xFF0C) && length != 1) {
            names += length > 0;
            shortest = length > 0 ? smaller(shortest, length) : shortest;
            is_certain |= is_list_sign;
            length = 0;
        } else if (c != ' ') {
            return false;
        }
    }
    return names > 2 || (names == 2 && (is_certain || shortest > LONGEST_PART));
}

// Three names of several words each between Arabic commas. One such comma may invert a name.
static bool are_several_in_arabic(Slice text) {
    size_t names = 0;
    while (text.size > 0) {
        Slice name = slice_head(text, slice_find(text, "،"));
        text = slice_from(text, name.size + strlen("،"));
        if (slice_find_byte(slice_trim(name), ' ') == NOT_FOUND) {
            return false;
        }
        names++;
    }
    return names > 2;
}

// "Berg, I. Holm P. Okoro T. Li W.": a list that has lost its separators.
static bool is_run_together(Slice text) {
    size_t changes = 0;
    bool after_word = false;
    for (Slice word; (word = name_take_word(&text)).size > 0;) {
        bool is_initial = name_is_initials(word);
        changes += is_initial && after_word;
        after_word = !is_initial;
    }
    return changes > 2;
}

static bool is_one_in_a_list(Slice name) {
    return people_is_plainly_one(name) || is_person(name, false);
}

static bool are_parted_by_commas(Slice text) {
    Slice rest = text;
    Part first = take_part(&rest);
    Part second = take_part(&rest);
    switch (people_commas(text)) {
    case COMMAS_PAIR:
        return true;
    case COMMAS_TWO:
        return second.initials > 0;
    case COMMAS_TWO_INVERTED:
        return !is_common_given_name(second.first_word);
    case COMMAS_PART:
        return first.initials > 0 || second.initials > 0 ||
               is_common_given_name(first.first_word) || is_common_given_name(second.first_word);
    default:
        return is_run_together(text);
    }
}

bool people_are_several(Slice text) {
    ByteClasses classes = classify_bytes(text);
    if (!(classes & (HAS_UPPER | HAS_LOWER)) &&
        (are_several_in_ideographs(text) ||
         (!(classes & HAS_DIGIT) && are_several_in_arabic(text)))) {
        return true;
    }
    Slice rest = text;
    Slice first;
    Slice second;
    if (classes & (HAS_SEMICOLON | HAS_AMPERSAND)) {
        Slice joint;
        first = people_take_run(&rest, &joint);
        second = people_take_run(&rest, &joint);
    } else if (!names_take(&rest, &first) || !names_take(&rest, &second)) {
        // A library's heading goes on with dates and a role: "Berg, J. H., 1901-1980, author".
        return (classes & HAS_COMMA) && !(classes & HAS_DIGIT) && !name_is_organisation(text) &&
               are_parted_by_commas(text);
    }
    return is_one_in_a_list(first) && is_one_in_a_list(second) && !name_is_organisation(first) &&
           !name_is_organisation(second);
}
