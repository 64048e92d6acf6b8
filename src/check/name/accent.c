// TeX's accents and letters outside braces, at which a name is cut apart.
#include "check/check.h"
#include "check/faults.h"
#include "value/name.h"
#include "value/tex.h"

enum { LONGEST_NAME = 400 };

typedef struct {
    Faults everywhere; // biber goes wrong too
    Faults in_bibtex;
} Accents;

static void add_braces(Faults *faults, Slice part, Slice inside, FixSafety safety) {
    faults_add(
        faults, part, safety,
        slice_of(arena_format(&faults->context->batch->arena, "{%.*s}", SLICE_PRINTF(inside))));
}

// Moves what an accent stands on out of `rest`, and returns whether there is such a thing.
static bool take_base_letter(Slice *rest) {
    slice_take_while(rest, is_space);
    if (slice_at(*rest, 0) == '{') {
        return tex_take_group(rest).size > 0;
    }
    bool is_bare = is_letter(slice_at(*rest, 0));
    *rest = slice_from(*rest, is_bare);
    return is_bare;
}

// bibtex parts words at a tilde or a space, and takes the first letter that it meets for the
// initial.
static void read_accent(Accents *accents, Slice name, Slice command, Slice *rest) {
    size_t comma = name_find(name, ',');
    size_t at = (size_t)(command.data - name.data);
    bool has_space = is_space(slice_at(*rest, 0));
    bool is_whole_family = comma != NOT_FOUND && at < comma;
    if (!take_base_letter(rest)) {
        return;
    }
    bool is_initial = (at == 0 || is_space(name.data[at - 1])) && is_letter(command.data[1]) &&
                      (comma != NOT_FOUND || slice_find_byte(*rest, ' ') != NOT_FOUND);
    if (has_space || (!is_whole_family && (command.data[1] == '~' || is_initial))) {
        Slice whole = slice_between(command.data, rest->data);
        add_braces(&accents->in_bibtex, whole, whole, FIX_SAFE);
    }
}

// TeX drops the space after \l: "Pawe\l Holm" loses one that it needs, and "Bj\o rn" is two words
// to bibtex.
static void read_letter(Accents *accents, Slice command, Slice rest) {
    Slice after = rest;
    bool has_space = slice_take_while(&after, is_space).size > 0;
    if (has_space && is_lower(slice_at(after, 0))) {
        add_braces(&accents->in_bibtex, slice_between(command.data, after.data), command,
                   FIX_UNSAFE);
    } else if (has_space) {
        add_braces(&accents->everywhere, command, command, FIX_UNSAFE);
    } else if (rest.size == 0 || rest.data[0] == ',') {
        add_braces(&accents->in_bibtex, command, command, FIX_SAFE);
    }
}

static void read_name(Accents *accents, Slice name) {
    for (Slice rest = name; rest.size > 0;) {
        if (rest.data[0] == '{') {
            tex_take_group(&rest);
        } else if (rest.data[0] != '\\') {
            rest = slice_from(rest, 1);
        } else {
            const char *start = rest.data;
            Slice word = tex_take_command(&rest);
            if (tex_accent(word)) {
                read_accent(accents, name, slice_between(start, rest.data), &rest);
            } else if (word.size <= 2 && tex_symbol(word) >= 0xC0 && !tex_needs_math(word)) {
                read_letter(accents, slice_between(start, rest.data), rest);
            }
        }
    }
}

static void report_accents(const Faults *faults, const char *harm, bool is_note) {
    const Context *context = faults->context;
    Slice word = faults_word(faults);
    Finding *finding =
        report_value(context, RULE_NAME_ACCENT, faults->field, faults->first, "%s %s; write %s%s",
                     quoted(context, word), harm, quoted(context, faults_mended(faults, word)),
                     faults_others(faults));
    finding = is_note ? demote_to_note(context, finding) : finding;
    faults_fix(faults, finding, "Put the letter in braces");
}

static bool check_accents(const Context *context, const Field *field) {
    Faults none = {.context = context, .field = field};
    Accents accents = {none, none};
    for (Slice rest = field->value, name; names_take(&rest, &name);) {
        if (name.size <= LONGEST_NAME && slice_find_byte(name, '\\') != NOT_FOUND) {
            read_name(&accents, name);
        }
    }
    if (accents.everywhere.count > 0) {
        report_accents(&accents.everywhere, "swallows the space after it", false);
    }
    const Format *format = context->record->format;
    if (accents.in_bibtex.count > 0 && (!format->dialect || is_for_bibtex(format))) {
        report_accents(&accents.in_bibtex, "comes out wrong when bibtex takes the name apart",
                       !format->dialect);
    }
    return false;
}

const Check CHECK_NAME_ACCENTS = {
    .rules = RULE_LIST(RULE_NAME_ACCENT),
    .roles = ROLES_INIT(ROLE_PEOPLE),
    .traits = BIT(TRAIT_TYPESET),
    .classes = HAS_BACKSLASH,
    .check_field = check_accents,
};
