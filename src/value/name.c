#include "value/name.h"

#include "base/scan.h"
#include "base/utf8.h"
#include "value/tex.h"
#include "value/word.h"

#include <utf8proc.h>

enum { MOST_BARE_INITIALS = 3 };

static const char *past_group(const char *at, const char *end) {
    Slice rest = slice_between(at, end);
    tex_take_group(&rest);
    return rest.data;
}

// Whether the "d" at `at` ends the word "and".
static bool ends_and(const char *start, const char *at, const char *end) {
    return at - start >= 2 && to_lower(at[-1]) == 'n' && to_lower(at[-2]) == 'a' &&
           (at - start == 2 || is_space(at[-3])) && (at + 1 == end || is_space(at[1]));
}

static Slice trim_end(const char *start, const char *end) {
    while (end > start && is_space(end[-1])) {
        end--;
    }
    return slice_between(start, end);
}

bool names_take(Slice *list, Slice *name) {
    const char *start = list->data;
    const char *end = slice_end(trim_end(start, slice_end(*list)));
    while (start < end && is_space(*start)) {
        start++;
    }
    for (const char *at = start; (at = scan_to(at, end, 'd', 'D', '{')) < end;) {
        if (*at == '{') {
            at = past_group(at, end);
        } else if (ends_and(start, at++, end)) {
            *name = trim_end(start, at - 3);
            *list = slice_between(at == end && name->size > 0 ? at - 3 : at, end);
            return true;
        }
    }
    *name = slice_between(start, end);
    *list = slice_between(end, end);
    return start < end;
}

size_t name_find(Slice name, char byte) {
    const char *end = slice_end(name);
    for (const char *at = name.data; (at = scan_to(at, end, byte, '{', '{')) < end;) {
        if (*at == '{') {
            at = past_group(at, end);
        } else if (at > name.data && at[-1] == '\\' && byte != ',' && byte != '&') {
            at++;
        } else {
            return (size_t)(at - name.data);
        }
    }
    return NOT_FOUND;
}

static bool is_gap(char c) {
    return is_space(c) || c == '~';
}

Slice name_take_word(Slice *name) {
    slice_take_while(name, is_gap);
    const char *start = name->data;
    while (name->size > 0 && !is_gap(name->data[0])) {
        if (name->data[0] == '{') {
            tex_take_group(name);
        } else if (name->data[0] == '\\' && !is_space(slice_at(*name, 1))) {
            tex_take_command(name);
        } else {
            *name = slice_from(*name, 1);
            slice_take_while(name, is_letter);
        }
    }
    return slice_between(start, name->data);
}

// Moves text out of `word` up to and including its next letter, and returns that; or 0.
static int32_t take_letter(Slice *word) {
    while (word->size > 0) {
        int32_t character =
            word->data[0] == '\\' ? tex_symbol(tex_take_command(word)) : utf8_take(word);
        utf8proc_category_t category = utf8proc_category(character);
        if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) {
            return character;
        }
    }
    return 0;
}

// Braces hide the case of what they hold, unless that begins with a command: {\"o}.
static bool is_von(Slice word) {
    if (is_letter(slice_at(word, 0))) {
        return is_lower(word.data[0]);
    }
    while (slice_at(word, 0) == '{' && slice_at(word, 1) != '\\') {
        tex_take_group(&word);
    }
    return utf8proc_category(take_letter(&word)) == UTF8PROC_CATEGORY_LL;
}

bool name_is_initials(Slice word) {
    size_t run = 0;
    size_t letters = 0;
    if (is_lower(slice_at(word, 1)) || is_digit(slice_last(word))) {
        return false;
    }
    for (int32_t letter; (letter = take_letter(&word)); letters++) {
        if (utf8proc_category(letter) != UTF8PROC_CATEGORY_LU || ++run > MOST_BARE_INITIALS) {
            return false;
        }
        if (slice_at(word, 0) == '.') {
            run = 0;
        }
    }
    return letters > 0;
}

bool name_is_suffix(Slice word) {
    word = tex_unwrap(word);
    word.size -= slice_last(word) == '.';
    return word.size >= 2 && word.size <= 3 &&
           word_is_listed(word, "Jr Sr Jnr Snr II III IV 2nd 3rd 4th");
}

bool name_is_plainly_suffix(Slice word) {
    return name_is_suffix(word) &&
           (is_lower(slice_at(tex_unwrap(word), 1)) || slice_is(word, "III"));
}

static bool is_key_part(char c) {
    return is_letter(c) || c == '-';
}

bool name_is_extended(Slice name) {
    slice_skip(&name, "\"");
    Slice key = slice_take_while(&name, is_key_part);
    slice_take_while(&name, is_space);
    return key.size > 0 && slice_at(name, 0) == '=';
}

Slice name_take_part(Slice *name) {
    Slice part = slice_head(*name, name_find(*name, ','));
    *name = slice_from(*name, part.size + 1);
    return slice_trim(part);
}

static Name parse_extended(Slice text) {
    Slice none = slice_head(text, 0);
    Name name = {none, none, none, none};
    while (text.size > 0) {
        Slice value = name_take_part(&text);
        Slice key = slice_trim(slice_split(&value, '='));
        Slice *part = slice_is_folded(key, "given")    ? &name.given
                      : slice_is_folded(key, "prefix") ? &name.von
                      : slice_is_folded(key, "family") ? &name.family
                      : slice_is_folded(key, "suffix") ? &name.suffix
                                                       : &none;
        *part = slice_trim(value);
    }
    return name;
}

// The "von" part runs from the first word in lower case to the last, but never takes the final
// word.
static Name parse_words(Slice text) {
    const char *von_start = NULL;
    const char *von_end = NULL;
    Slice rest = text;
    Slice word = name_take_word(&rest);
    for (Slice next; (next = name_take_word(&rest)).size > 0; word = next) {
        if (is_von(word)) {
            von_start = von_start ? von_start : word.data;
            von_end = next.data;
        }
    }
    if (!von_start) {
        von_start = von_end = word.data;
    }
    Slice given = slice_trim(slice_between(text.data, von_start));
    Slice von = slice_trim(slice_between(von_start, von_end));
    given.size -= slice_last(given) == '~';
    von.size -= slice_last(von) == '~';
    return (Name){given, von, slice_between(von_end, slice_end(text)), slice_head(text, 0)};
}

Name name_parse(Slice text) {
    text = slice_trim(text);
    if (name_is_extended(text)) {
        return parse_extended(text);
    }
    Slice first = name_take_part(&text);
    Name name = parse_words(first);
    if (text.size == 0) {
        return name;
    }
    if (name.von.size > 0) {
        name.von = slice_between(first.data, slice_end(name.von));
    } else {
        name.family = first;
    }
    name.given = name_take_part(&text);
    if (text.size > 0) {
        name.suffix = name.given;
        name.given = slice_trim(text);
    }
    return name;
}

Slice name_without_final_initials(Slice text) {
    Slice rest = text;
    Slice word = name_take_word(&rest);
    bool initials_lead = name_is_initials(word);
    const char *end = slice_end(word);
    while ((word = name_take_word(&rest)).size > 0) {
        if (!name_is_suffix(word) && (initials_lead || !name_is_initials(word))) {
            end = slice_end(word);
        }
    }
    return slice_between(text.data, end);
}

bool name_is_particle(Slice word) {
    return word_is_listed(word,
                          "van von de der den ter ten del della di da dal das du dos la le el");
}

// With a capital, a particle is in the family name of "Van Berg, Ilse" but not of "Ilse Van Berg".
static Slice without_particles(Slice family) {
    for (Slice rest = family; name_is_particle(name_take_word(&rest)) && rest.size > 0;) {
        family = slice_from(rest, 1);
    }
    return family;
}

Slice name_family(Slice name) {
    name = slice_trim(name);
    size_t comma = name_find(name, ',');
    Slice family = slice_head(name, comma);
    if (slice_all(family, is_letter)) {
        return family;
    }
    if (comma == NOT_FOUND || name_is_suffix(slice_from(name, comma + 1))) {
        name = name_without_final_initials(family);
    }
    family = name_parse(name).family;
    while (is_upper(slice_at(family, 0)) && slice_at(family, 1) == '.' &&
           is_letter(slice_at(family, 2))) {
        family = slice_from(family, 2); // J.H.Berg
    }
    return slice_all(family, is_letter) ? family : without_particles(family);
}
