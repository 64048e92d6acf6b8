#include "check/name/implausible.h"

#include "check/check.h"
#include "value/given_names.h"
#include "value/name.h"
#include "value/name_words.h"
#include "value/word.h"

#include <stdarg.h>

static bool add(Implausible *found, Slice name, const char *fault) {
    found->fault = found->fault ? found->fault : fault;
    faults_add_beyond_repair(&found->faults, name);
    return true;
}

PRINTF_LIKE(4, 5)
static bool add_mended(Implausible *found, Slice name, const char *fault, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *mended = arena_vformat(&found->faults.context->batch->arena, format, arguments);
    va_end(arguments);
    found->fault = found->fault ? found->fault : fault;
    faults_add(&found->faults, name, FIX_UNSAFE, slice_of(mended));
    return true;
}

// Whether every word is initials. A word of two or three capitals may be a name: LI, KIM.
static bool is_initials(Slice text, bool needs_stop) {
    bool has_stop = slice_find_byte(text, '.') != NOT_FOUND;
    for (Slice word, rest = text; (word = name_take_word(&rest)).size > 0;) {
        bool has_vowel = false;
        for (size_t i = 0; i < word.size; i++) {
            has_vowel |= !is_ascii(word.data[i]) || strchr("AEIOUY", word.data[i]);
        }
        if (word.data[0] == '{' || !name_is_initials(word) || name_is_suffix(word) ||
            (!has_stop && word.size > 1 && (has_vowel || slice_is(word, "NG")))) {
            return false;
        }
    }
    return text.size > 0 && (has_stop || !needs_stop);
}

static bool has_full_word(Slice text) {
    for (Slice word; (word = name_take_word(&text)).size > 0;) {
        if (!name_is_initials(word)) {
            return true;
        }
    }
    return false;
}

// "J. A. John A.", where an exporter has joined two forms of one name.
static bool has_initials_twice(Slice given) {
    enum { MOST = 8 };
    char letters[MOST];
    size_t count = 0;
    for (Slice word; (word = name_take_word(&given)).size > 0;) {
        size_t size = name_is_initials(word) ? word.size : 1;
        for (size_t i = 0; i < size && count < MOST; i++) {
            letters[count] = word.data[i];
            count += is_upper(word.data[i]);
        }
    }
    size_t half = count / 2;
    return count % 2 == 0 && half >= 2 && letters[0] != letters[1] &&
           memcmp(letters, letters + half, half) == 0;
}

// "ErgunA. P. Punnen" has lost a space or an "and", and "PeterT" a space. McC. is short for a name.
static bool has_fused_initial(Slice name) {
    if (name.size > strlen("McC") && is_upper(slice_last(name)) &&
        is_lower(name.data[name.size - 2]) &&
        is_common_given_name(slice_head(name, name.size - 1))) {
        return true;
    }
    for (size_t i = 3; i + 1 < name.size; i++) {
        if (name.data[i + 1] == '.' && is_upper(name.data[i]) &&
            slice_all(slice_part(name, i - 3, i), is_lower)) {
            return true;
        }
    }
    return false;
}

static bool is_address(Slice word) {
    size_t at = slice_find_byte(word, '@');
    return slice_find(word, "://") != NOT_FOUND || slice_starts(word, "www.") ||
           (at != NOT_FOUND && at > 0 &&
            slice_find_byte(slice_from(word, at), '.') < word.size - at - 1);
}

// What is wrong with a word, wherever in a name it stands; or NULL.
static const char *fault_of_word(Slice word, bool may_have_digits) {
    if (word.data[0] == '{') {
        return NULL;
    }
    if (is_address(word)) {
        return "has an address in place of a name";
    }
    if (name_word_kind(word) == NAME_WORD_TITLE) {
        return "has a title or degree, which is printed as a part of the name";
    }
    word.size -= slice_last(word) == ',';
    ByteClasses classes = classify_bytes(word);
    if ((classes & HAS_DIGIT) && !(classes & (HAS_BACKSLASH | HAS_AMPERSAND | HAS_BRACE)) &&
        !may_have_digits && !name_is_suffix(word)) {
        return "has digits in it, such as a date or the mark of a footnote";
    }
    if (slice_ends(word, "..") && is_letter(slice_at(word, word.size - 3))) {
        return "has a stop twice";
    }
    return has_fused_initial(word) ? "has an initial that touches the word before it" : NULL;
}

static bool add_faulty_word(Implausible *found, Slice name, bool may_have_digits) {
    for (Slice word, rest = name; (word = name_take_word(&rest)).size > 0;) {
        const char *fault = fault_of_word(word, may_have_digits);
        if (fault) {
            return add(found, name, fault);
        }
    }
    return false;
}

// A single character, only digits and signs, a link or e-mail address, or a suffix, degree or grade
// that has lost its name. A site's name, www.moss.org, may stand for its owner.
static bool is_no_name(Slice name) {
    ByteClasses classes = classify_bytes(name);
    bool is_one_word = !(classes & (HAS_SPACE | HAS_BRACE));
    if (slice_starts(name, "http://") || slice_starts(name, "https://") ||
        (is_one_word && is_address(name) && !slice_starts(name, "www.")) ||
        word_is_listed(name, "Jr. Sr. PhD Ph.D.") || name_is_membership(name)) {
        return true;
    }
    return !(classes & (HAS_NON_ASCII | HAS_QUESTION | HAS_BRACE)) &&
           (name.size == 1 || !(classes & (HAS_UPPER | HAS_LOWER)));
}

// In southern India the family name is an initial, mostly without a stop, after a given name.
static const char *fault_of_parts(Slice given, Slice family) {
    Slice rest = given;
    if (is_initials(family, true) && has_full_word(given) &&
        !is_common_given_name(name_take_word(&rest))) {
        return "has initials in the place of the family name";
    }
    if (name_is_plainly_suffix(family) && given.size > 0) {
        return "has a suffix in the place of the family name";
    }
    rest = family;
    if (word_is_listed(given, "MD M.D.") && is_common_given_name(name_take_word(&rest)) &&
        has_full_word(rest)) {
        return "has a degree in the place of the given name";
    }
    if (family.size == 0 || slice_is(family, ".")) {
        return "has no family name";
    }
    return has_initials_twice(given) ? "has its initials twice" : NULL;
}

static bool add_inverted(Implausible *found, Slice name) {
    Slice rest = name;
    Slice family = name_take_part(&rest);
    Slice given = name_take_part(&rest);
    const char *fault = rest.size == 0 ? fault_of_parts(given, family) : NULL;
    if (fault && is_initials(family, true) && slice_find_byte(given, ' ') == NOT_FOUND) {
        found->doubtful++;
        return add_mended(found, name, fault, "%.*s, %.*s", SLICE_PRINTF(given),
                          SLICE_PRINTF(family));
    }
    return fault && add(found, name, fault);
}

// BibTeX takes the last word for the family name, whatever it is.
static bool add_in_natural_order(Implausible *found, Slice name) {
    Slice front = name_without_final_initials(name);
    Slice end = slice_trim(slice_from(name, front.size));
    if (name_is_plainly_suffix(end)) {
        Name parts = name_parse(front);
        Slice family = slice_between(parts.von.data, slice_end(front));
        const char *fault = "ends with a suffix, which is read as the family name";
        return parts.given.size == 0
                   ? add(found, name, fault)
                   : add_mended(found, name, fault, "%.*s, %.*s, %.*s", SLICE_PRINTF(family),
                                SLICE_PRINTF(end), SLICE_PRINTF(parts.given));
    }
    if (is_initials(end, false) && has_full_word(front)) {
        found->doubtful += !is_initials(end, true);
        const char *fault = "ends with initials, which are read as the family name";
        // Styles would shorten "PK" to its first letter.
        if (end.size == 2 && slice_all(end, is_upper)) {
            return add_mended(found, name, fault, "%.*s, %c. %c.", SLICE_PRINTF(front), end.data[0],
                              end.data[1]);
        }
        // Three capitals may be an organisation's, as in "Bogheim NLP", and then need braces.
        return end.size > 2 && slice_all(end, is_upper)
                   ? add(found, name, fault)
                   : add_mended(found, name, fault, "%.*s, %.*s", SLICE_PRINTF(front),
                                SLICE_PRINTF(end));
    }
    Slice family = name_parse(name).family;
    Slice rest = family;
    while (is_upper(slice_at(rest, 0)) && slice_at(rest, 1) == '.') {
        rest = slice_from(rest, 2);
    }
    Slice before = slice_between(name.data, rest.data);
    return rest.size < family.size && is_upper(slice_at(rest, 0)) && is_lower(slice_at(rest, 1)) &&
           add_mended(found, name, "has no space after its initials, so they join the family name",
                      "%.*s %.*s", SLICE_PRINTF(before), SLICE_PRINTF(rest));
}

// "edited by Ilse Berg", "Ilse Berg (ed.)", or as ERIC writes it, "Berg, Ilse, Ed."
static bool add_editor(Implausible *found, Slice name) {
    Slice label = name;
    size_t parts = 0;
    for (Slice rest = name; rest.size > 0; parts++) {
        label = name_take_part(&rest);
    }
    size_t bracket = slice_find_byte(label, '(');
    bool is_editor = slice_starts_folded(name, "edited by ") ||
                     word_is_listed(slice_from(label, bracket),
                                    "(ed) (ed.) (eds) (eds.) (editor) (editors) (hrsg.)") ||
                     (parts == 3 && field_role(found->faults.field) == ROLE_PERSON &&
                      (slice_is(label, "Ed") || slice_is(label, "Ed.")));
    return is_editor && field_has(found->faults.field, TRAIT_AUTHOR) &&
           add(found, name,
               "is marked as an editor; give the name alone, in the field for editors");
}

bool add_implausible_in_list(Implausible *found, Slice name) {
    if (name_is_extended(name)) {
        return false;
    }
    if (is_no_name(name)) {
        return add(found, name, "is not a name");
    }
    if (add_editor(found, name)) {
        return true;
    }
    // One word is printed as it stands, and may be a user name or a site.
    Slice rest = name;
    name_take_word(&rest);
    if (rest.size > 0 && add_faulty_word(found, name, false)) {
        return true;
    }
    return name_find(name, ',') != NOT_FOUND ? add_inverted(found, name)
                                             : add_in_natural_order(found, name);
}

static bool is_sound_person(const Field *field) {
    return field_role(field) == ROLE_PERSON && name_is_ordinary(field->value);
}

// A program that swaps the parts of one name swaps those of its neighbours too.
static bool has_sound_neighbour(const Record *record, const Field *field) {
    // A mended value is judged in a copy of its field, which has no neighbours.
    size_t index = ((uintptr_t)field - (uintptr_t)record->fields) / sizeof *field;
    if (index >= record->field_count) {
        return false;
    }
    return (index > 0 && is_sound_person(field - 1)) ||
           (index + 1 < record->field_count && is_sound_person(field + 1));
}

bool add_implausible_in_field(Implausible *found, Slice name) {
    const Field *field = found->faults.field;
    if (field_role(field) == ROLE_PERSON) {
        found->has_sound = has_sound_neighbour(found->faults.context->record, field);
        // A library's heading has dates, and a name without a comma may be an organisation's.
        if (is_no_name(name)) {
            return add(found, name, "is not a name");
        }
        return add_editor(found, name) ||
               (name_find(name, ',') != NOT_FOUND &&
                (add_faulty_word(found, name, true) || add_inverted(found, name)));
    }
    bool is_family = field_role(field) == ROLE_FAMILY;
    const Field *other = other_name_part(field);
    if (!other) {
        return is_family && slice_find_byte(name, '@') != NOT_FOUND && is_no_name(name) &&
               add(found, name, "is not a name");
    }
    if (add_faulty_word(found, name, false)) {
        return true;
    }
    const char *fault = is_family ? fault_of_parts(other->value, name)
                        : name_is_plainly_suffix(name)
                            ? "has a suffix in the place of the given name"
                            : NULL;
    return fault && add(found, name, fault);
}

void report_implausible(const Implausible *found) {
    const Faults *faults = &found->faults;
    const Context *context = faults->context;
    Slice name = faults->first;
    Slice mended = faults_mended(faults, name);
    bool is_known = !slice_equals(mended, name);
    Finding *finding = report_value(
        context, RULE_NAME_IMPLAUSIBLE, faults->field, name, "%s in %s %s%s%s%s",
        quoted(context, name), labelled(context, faults->field), found->fault,
        is_known ? "; write " : "", is_known ? quoted(context, mended) : "", faults_others(faults));
    if (found->has_sound && found->doubtful == faults->count) {
        finding = demote_to_note(context, finding);
    }
    faults_fix(faults, finding, "Put the parts of the name in their places");
}
