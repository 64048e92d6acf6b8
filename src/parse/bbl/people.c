#include "parse/bbl/people.h"

#include "value/name.h"
#include "value/tex.h"
#include "value/word.h"

enum { MOST_NAMES = 64, MOST_WORDS = 6 };

// What stands between two separators of a list.
typedef struct {
    Slice text;
    size_t initials;
    size_t words; // any others, apart from particles
    bool ends_in_comma;
    bool is_last; // no separator follows
} Segment;

static bool is_gap(char c) {
    return is_space(c) || c == '~';
}

static void skip_gaps(Slice *text) {
    do {
        slice_take_while(text, is_gap);
    } while (slice_skip(text, "\\ ") || slice_skip(text, "\\,"));
}

static Slice take_word(Slice *text) {
    const char *start = text->data;
    while (text->size > 0 && !is_gap(text->data[0]) && !strchr(",;:(", text->data[0]) &&
           !slice_starts(*text, "\\ ") && !slice_starts(*text, "\\,")) {
        if (text->data[0] == '{') {
            tex_take_group(text);
        } else if (text->data[0] == '\\') {
            tex_take_command(text);
        } else {
            *text = slice_from(*text, 1);
        }
    }
    return slice_between(start, text->data);
}

static bool is_conjunction(Slice word) {
    return slice_is(word, "and") || slice_is(word, "\\&");
}

// It starts with a capital, which may have an accent, and has no markup.
static bool is_capitalised(Slice word) {
    for (Slice rest = word; rest.size > 0;) {
        if (rest.data[0] == '\\') {
            Slice command = tex_take_command(&rest);
            if (!tex_accent(command) && !tex_symbol(command)) {
                return false;
            }
        } else if (is_digit(rest.data[0]) || strchr("`\"$/,", rest.data[0])) {
            return false;
        } else {
            rest = slice_from(rest, 1);
        }
    }
    char first = slice_at(word, slice_at(word, 0) == '{');
    return is_upper(first) || first == '\\' || !is_ascii(first) || slice_starts(word, "d'") ||
           slice_starts(word, "al-");
}

static Segment take_segment(Slice *text) {
    Segment segment = {.text = slice_head(*text, 0)};
    for (;;) {
        Slice rest = *text;
        Slice word = take_word(&rest);
        bool is_particle = is_lower(slice_at(word, 0)) && name_is_particle(word);
        if (word.size == 0 || is_conjunction(word) || !(is_particle || is_capitalised(word))) {
            break;
        }
        bool is_initials = name_is_initials(word) && !name_is_suffix(word);
        segment.initials += is_initials;
        segment.words += !is_initials && !is_particle && !name_is_suffix(word);
        segment.text = slice_between(segment.text.data, slice_end(word));
        *text = rest;
        skip_gaps(text);
    }
    segment.ends_in_comma = slice_skip(text, ",");
    bool is_separated = segment.ends_in_comma || slice_skip(text, ";");
    skip_gaps(text);
    Slice rest = *text;
    if (is_conjunction(take_word(&rest))) {
        *text = rest;
        skip_gaps(text);
        segment.ends_in_comma = false;
        is_separated = true;
    }
    segment.is_last = !is_separated;
    return segment;
}

// Joins "Berg", "I. J." and "Jr." into one name.
static Segment take_name(Slice *text, bool is_first, bool may_go_on) {
    Segment name = take_segment(text);
    while (name.ends_in_comma && name.words > 0) {
        Slice rest = *text;
        Segment next = take_segment(&rest);
        bool is_given =
            name.initials == 0 && name.words == 1 && (is_first || next.initials > 0 || !may_go_on);
        if (next.text.size == 0 || (next.words > 0 && (!is_given || may_go_on))) {
            break;
        }
        next.text = slice_between(name.text.data, slice_end(next.text));
        next.initials += name.initials;
        next.words += name.words;
        name = next;
        *text = rest;
    }
    return name;
}

// In "Berg I. Moss on walls" and "I. Berg. Moss", the name has run on into the title.
static bool runs_on(Slice name) {
    bool had_word = false;
    bool had_initials_after = false;
    for (Slice word;
         skip_gaps(&name), (word = take_word(&name)).size > 0 || slice_skip(&name, ",");) {
        bool is_initials = word.size == 0 || name_is_initials(word) || name_is_suffix(word);
        if (!is_initials && (had_initials_after || (slice_last(word) == '.' && name.size > 0))) {
            return true;
        }
        had_initials_after |= had_word && is_initials && word.size > 0;
        had_word |= !is_initials;
    }
    return false;
}

static Slice without_final_stop(Slice name) {
    Slice before = slice_head(name, name.size - 1);
    bool ends_in_word =
        word_at_end(before).size > 1 || slice_last(before) == '}' || !is_ascii(slice_last(before));
    return slice_last(name) == '.' && ends_in_word ? before : name;
}

static bool skip_et_al(Slice *text) {
    static const char *const FORMS[] = {"et~al.",           "et al.",        "et~al",
                                        "{\\em et~al.}",    "{\\it et~al.}", "\\emph{et~al.}",
                                        "\\textit{et~al.}", "{et~al.}"};
    for (size_t i = 0; i < COUNT(FORMS); i++) {
        if (slice_skip(text, FORMS[i])) {
            return true;
        }
    }
    return false;
}

static bool ends_list(Slice rest) {
    slice_skip(&rest, "(");
    return rest.size == 0 || is_digit(rest.data[0]) || strchr(".:`", rest.data[0]);
}

bool take_people(Slice *text, bool may_go_on, Cuts *cuts) {
    size_t count = 0;
    Slice last = {0};
    size_t first = cuts->count;
    bool is_misread = false;
    for (skip_gaps(text); count < MOST_NAMES; count++) {
        Slice rest = *text;
        Segment name = take_name(&rest, count == 0, may_go_on);
        bool is_sure =
            name.words > 0 && name.words + name.initials <= MOST_WORDS &&
            !(name.is_last && !ends_list(rest) && !skip_et_al(&(Slice){rest.data, rest.size})) &&
            (!may_go_on || (name.initials > 0 && name.words <= 3 && !runs_on(name.text)));
        if (!is_sure) {
            break;
        }
        // "Castro Ruiz, Ana" reads as two people, one of whom has a single name.
        is_misread |= count > 0 && name.words + name.initials == 1 && name.text.data[0] != '{';
        last = without_final_stop(name.text);
        cuts_add(cuts, "author", last, NULL);
        *text = rest;
        if (name.is_last) {
            count++;
            break;
        }
    }
    if (count > 0 &&
        (skip_et_al(text) || !ends_list(*text) || (count == 1 && last.data[0] == '{'))) {
        cuts_add(cuts, "author", last, "others");
    }
    cuts->count = is_misread ? first : cuts->count;
    return count > 0;
}
