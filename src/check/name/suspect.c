#include "check/name/suspect.h"

#include "value/name.h"
#include "value/tex.h"

enum { SHORTEST_SHOUTED = 4 };

static bool is_shouted(Slice family) {
    return family.size >= SHORTEST_SHOUTED && slice_all(family, is_upper);
}

// "D Schloss" and "J.H.Berg", but not "O Briain" or "St. John".
static bool begins_with_initial(Slice family) {
    char letter = slice_at(family, 0);
    char next = slice_at(family, 1);
    return is_upper(letter) && family.size > 3 && (next == '.' || (next == ' ' && letter != 'O'));
}

static const char *suspicion_of_family(Slice family) {
    if (is_shouted(family)) {
        return "is written in capitals, which no style can undo";
    }
    if ((is_digit(slice_last(family)) || slice_last(family) == '*') &&
        is_lower(slice_at(family, family.size - 2))) {
        return "ends with the mark of a footnote";
    }
    return begins_with_initial(family) ? "has an initial inside the family name" : NULL;
}

static const char *suspicion_of_name(const Field *field, Slice text) {
    Name name = name_parse(text);
    if (name_find(text, ',') != NOT_FOUND) {
        // Outside BibTeX, "Berg, JH" is a form of its own.
        bool is_fused = field_role(field) == ROLE_PEOPLE && name.given.size > 1 &&
                        slice_all(name.given, is_upper) && name_is_initials(name.given) &&
                        !is_shouted(name.family);
        return is_fused ? "has initials without stops or spaces, so styles may keep only the first"
                        : suspicion_of_family(name.family);
    }
    // Outside BibTeX, "Berg JH" is a form of its own, and one word may be an organisation.
    if (field_role(field) != ROLE_PEOPLE) {
        return NULL;
    }
    if (name.given.size > 0 && name.family.data[0] != '{' && name_is_initials(name.family) &&
        !name_is_suffix(name.family)) {
        return "ends with initials, which are read as the family name; put a comma before them";
    }
    return name.given.size > 0 || !is_shouted(name.family) ? suspicion_of_family(name.family)
                                                           : NULL;
}

// bibtex takes one byte, or one plain letter, for an initial.
static const char *suspicion_in_bibtex(Slice name) {
    Name parts = name_parse(name);
    for (Slice word; (word = name_take_word(&parts.given)).size > 0;) {
        if (!is_ascii(word.data[0]) ||
            (word.data[0] == '\\' && tex_accent(slice_part(word, 1, 2)))) {
            return "has an initial that bibtex cannot shorten to; write it in braces, as {\\'E}";
        }
    }
    return NULL;
}

bool check_suspect_name(const Context *context, const Field *field, Slice name) {
    const char *suspicion = field_role(field) == ROLE_FAMILY ? suspicion_of_family(name)
                                                             : suspicion_of_name(field, name);
    if (!suspicion && is_for_bibtex(context->record->format)) {
        suspicion = suspicion_in_bibtex(name);
    }
    if (suspicion) {
        report_value(context, RULE_NAME_SUSPECT, field, name, "%s %s", quoted(context, name),
                     suspicion);
    }
    return suspicion != NULL;
}
