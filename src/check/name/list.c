// A list of names joined by "and", which must be written so that BibTeX and biber can take it
// apart.
#include "check/duplicate/people.h"
#include "check/field/placeholder.h"
#include "check/name/et_al.h"
#include "check/name/implausible.h"
#include "check/name/malformed.h"
#include "check/name/organisation.h"
#include "check/name/separator.h"
#include "check/name/suspect.h"
#include "value/name.h"
#include "value/name_words.h"
#include "value/people.h"
#include "value/tex.h"

// How the names of a list are written, which tells what a doubtful comma means.
typedef struct {
    bool is_known;
    bool has_family_first;
    bool has_given_first;
} Style;

typedef struct {
    const Context *context;
    const Field *field;
    Faults malformed;
    const char *fault; // of the first malformed name
    Slice faulty_name;
    Faults joints;
    Slice joined_name; // the first that holds several people
    Implausible implausible;
    const char *judged_until; // the end of the last organisation or stand-in
    Style style;
    size_t count;
} List;

static Faults *malformed(List *list, Slice name, const char *fault) {
    if (list->malformed.count == 0) {
        list->fault = fault;
        list->faulty_name = name;
    }
    return &list->malformed;
}

// `name` is empty, and points at the "and" that has nothing before or after it.
static void add_missing_name(List *list, Slice name) {
    Slice word = {name.data, strlen("and")};
    Slice before = value_before(list->field, word);
    Slice after = value_after(list->field, word);
    Faults *faults = malformed(list, word, "has no name on one side");
    if (list->count > 0) {
        while (is_space(slice_last(before))) {
            before.size--;
        }
        faults_add(faults, slice_between(slice_end(before), after.data), FIX_SAFE, SLICE(""));
    } else if (slice_take_while(&after, is_space).size > 0) {
        faults_add(faults, slice_between(word.data, after.data), FIX_SAFE, SLICE(""));
    } else {
        faults_add_beyond_repair(faults, word);
    }
}

// In "Ilse Berg, Jr." and "Berg, Ilse, Jr." the suffix stands where the given name belongs.
static bool add_late_suffix(List *list, Slice name) {
    Slice rest = name;
    Slice first = name_take_part(&rest);
    Slice second = name_take_part(&rest);
    Slice suffix = rest.size > 0 ? slice_trim(rest) : second;
    if (!name_is_plainly_suffix(suffix)) {
        return false;
    }
    Slice given = second;
    Slice family = first;
    if (rest.size == 0) {
        Name parts = name_parse(first);
        given = parts.given;
        family = slice_between(parts.von.data, slice_end(first));
    }
    if (given.size == 0 || name_find(given, ',') != NOT_FOUND) {
        return false;
    }
    const char *mended =
        arena_format(&list->context->batch->arena, "%.*s, %.*s, %.*s", SLICE_PRINTF(family),
                     SLICE_PRINTF(suffix), SLICE_PRINTF(given));
    faults_add(malformed(list, name, "has its suffix in the place of the given name"), name,
               FIX_UNSAFE, slice_of(mended));
    return true;
}

// Left as it is, "Berg J." would be read as a person called J. Among names that are written
// in full, capitals without a stop are rather a word: "Princeton NLP".
static void add_comma_before_initials(List *list, Slice name, bool is_usual) {
    Slice rest = slice_from(name, name_without_final_initials(name).size);
    const char *gap = rest.data;
    Slice word = name_take_word(&rest);
    if (word.size > 0 && !name_is_suffix(word) && (is_usual || slice_last(word) == '.')) {
        faults_add(&list->joints, slice_between(gap, word.data), FIX_UNSAFE, SLICE(", "));
    }
}

static bool most_end_with_initials(Slice run) {
    ptrdiff_t balance = 0;
    while (run.size > 0) {
        Slice part = name_take_part(&run);
        balance += name_without_final_initials(part).size < part.size ? 1 : -1;
    }
    return balance > 0;
}

static void add_comma_joints(List *list, Slice run, size_t parts_per_name) {
    bool has_initials_last = most_end_with_initials(run);
    for (size_t count = 1; run.size > 0; count++) {
        Slice part = name_take_part(&run);
        slice_take_while(&run, is_space);
        if (parts_per_name == 1) {
            add_comma_before_initials(list, part, has_initials_last);
        }
        if (run.size > 0 && count % parts_per_name == 0) {
            faults_add(&list->joints, slice_between(slice_end(part), run.data), FIX_UNSAFE,
                       SLICE(" and "));
        }
    }
}

static size_t count_commas(Slice name) {
    size_t count = 0;
    for (size_t at; (at = name_find(name, ',')) != NOT_FOUND; name = slice_from(name, at + 1)) {
        count++;
    }
    return count;
}

static Style style_of(List *list) {
    Style *style = &list->style;
    for (Slice rest = list->field->value, name; !style->is_known && names_take(&rest, &name);) {
        size_t comma = name_find(name, ',');
        style->has_given_first |= comma == NOT_FOUND && !slice_is(name, "others");
        style->has_family_first |= comma < name.size - 1 && people_commas(name) == COMMAS_FIT;
    }
    style->is_known = true;
    return *style;
}

// One comma parts two people only if the rest of the list does not speak against it. Without
// initials it takes more, since "García Holm, Ana María" is met among names of any form.
static bool is_two_people(List *list, Slice run, Commas commas) {
    if (commas == COMMAS_TWO_IN_FULL) {
        return slice_at(value_after(list->field, run), 0) == ',' ||
               (people_are_two(run, list->context->record->id) && !style_of(list).has_family_first);
    }
    Style style = style_of(list);
    return !style.has_family_first && (commas == COMMAS_TWO || !style.has_given_first);
}

// That is for name-implausible to report.
static bool ends_with_degree(Slice run) {
    Slice last = run;
    while (run.size > 0) {
        last = name_take_part(&run);
    }
    return name_word_kind(last) == NAME_WORD_TITLE;
}

static void check_commas(List *list, Slice run) {
    Commas commas = people_commas(run);
    size_t count = count_commas(run);
    if (count <= 2 && ends_with_degree(run)) {
        return;
    }
    if (count > 2 && commas == COMMAS_UNCLEAR) {
        faults_add_beyond_repair(malformed(list, run,
                                           "has too many commas for one name; join people with "
                                           "\"and\", or put an organisation in braces"),
                                 run);
    } else if (commas == COMMAS_FIT || commas == COMMAS_UNCLEAR) {
        if (!add_late_suffix(list, run) && commas == COMMAS_UNCLEAR) {
            faults_add_beyond_repair(&list->joints, run);
        }
    } else if (count > 1 || is_two_people(list, run, commas)) {
        add_comma_joints(list, run, commas == COMMAS_PAIR ? 2 : 1);
    }
}

// Whether the text can stand between two "and"s as it is, or once its commas are mended.
static bool is_people(Slice run) {
    Commas commas = people_commas(run);
    return people_is_plainly_one(run) ||
           (commas != COMMAS_FIT && commas != COMMAS_UNCLEAR && commas != COMMAS_TWO_IN_FULL);
}

static bool is_two_words(Slice run) {
    name_take_word(&run);
    return name_take_word(&run).size > 0 && run.size == 0;
}

static void add_joint(List *list, Slice before, Slice joint, Slice rest) {
    Slice next_joint;
    Slice after = people_take_run(&rest, &next_joint);
    bool is_semicolon = slice_find_byte(joint, '&') == NOT_FOUND;
    if (is_semicolon && before.size > 0 && after.size == 0 && next_joint.size == 0) {
        faults_add(
            malformed(list, slice_between(before.data, slice_end(joint)), "ends with a semicolon"),
            joint, FIX_SAFE, SLICE(""));
    } else if (is_people(before) && is_people(after)) {
        faults_add(&list->joints, joint, is_semicolon ? FIX_SAFE : FIX_UNSAFE, SLICE(" and "));
    } else if ((is_people(before) || is_two_words(before)) &&
               (is_people(after) || is_two_words(after))) {
        faults_add(&list->joints, joint, FIX_UNSAFE, SLICE(" and "));
    } else {
        faults_add_beyond_repair(&list->joints, joint);
    }
}

// Without its final comma, "Peat Board," is no longer one family name.
static void add_final_comma(List *list, Slice name, Slice run) {
    Slice rest = run;
    name_take_word(&rest);
    FixSafety safety = rest.size == 0 || people_is_plainly_one(run) ? FIX_SAFE : FIX_UNSAFE;
    faults_add(malformed(list, name, "ends with a comma"),
               slice_between(slice_end(run), slice_end(name)), safety, SLICE(""));
}

// The comma of TeX's thin space parts the name like any other.
static bool add_thin_spaces(List *list, Slice name) {
    size_t count = list->malformed.count;
    Slice rest = name;
    for (size_t at; (at = name_find(rest, ',')) != NOT_FOUND; rest = slice_from(rest, at + 1)) {
        if (slice_last(slice_head(rest, at)) == '\\') {
            faults_add(malformed(list, name, "is split at the comma of \\,"),
                       slice_part(rest, at - 1, at + 1), FIX_SAFE, SLICE("{\\,}"));
        }
    }
    return list->malformed.count > count;
}

static void check_punctuation(List *list, Slice name) {
    if (add_thin_spaces(list, name)) {
        return;
    }
    if (name.data[0] == ',') {
        faults_add_beyond_repair(
            malformed(list, name, "begins with a comma, so it has no family name"), name);
        return;
    }
    size_t joints_before = list->joints.count;
    for (Slice rest = name; rest.size > 0;) {
        Slice joint;
        Slice run = people_take_run(&rest, &joint);
        check_commas(list, run);
        if (joint.size > 0) {
            add_joint(list, run, joint, rest);
        } else if (slice_last(name) == ',' && list->joints.count > joints_before) {
            faults_add(&list->joints, slice_between(slice_end(run), slice_end(name)), FIX_SAFE,
                       SLICE(""));
        } else if (slice_last(name) == ',') {
            add_final_comma(list, name, run);
        }
    }
    if (joints_before == 0) {
        list->joined_name = name;
    }
}

// "Berg, Ilse", with one word before its only comma, is most of all names and cannot be wrong.
static bool is_beyond_doubt(const List *list, Slice name, const char *comma) {
    const char *end = slice_end(name);
    if ((list->field->classes & (HAS_SEMICOLON | HAS_AMPERSAND)) &&
        scan_to(name.data, end, ';', '&', '&') < end) {
        return false;
    }
    return !comma || (comma > name.data && comma[-1] != '\\' && comma + 1 < end &&
                      !memchr(comma + 1, ',', (size_t)(end - comma - 1)) &&
                      scan_to(name.data, comma, ' ', '~', '=') == comma);
}

static bool add_false_ands(List *list, Slice name) {
    size_t count = list->joints.count;
    Slice rest = name;
    for (Slice joint; (joint = people_false_and(rest)).size > 0;) {
        faults_add(&list->joints, joint, FIX_UNSAFE, SLICE(" and "));
        rest = slice_between(slice_end(joint), slice_end(name));
    }
    if (count == 0 && list->joints.count > 0) {
        list->joined_name = name;
    }
    return list->joints.count > count;
}

// biber leaves a name alone only if all of it is in braces.
static bool has_commas_in_braces(Slice name) {
    return scan_count(name.data, slice_end(name), ',') > 2 && count_commas(name) <= 2 &&
           tex_unwrap(name).size == name.size && !name_is_extended(name);
}

static void check_form(List *list, Slice name) {
    if (slice_is(name, "{}")) {
        faults_add_beyond_repair(malformed(list, name, "is an empty name"), name);
        return;
    }
    if (add_false_ands(list, name)) {
        return;
    }
    const char *comma = list->field->classes & HAS_COMMA ? memchr(name.data, ',', name.size) : NULL;
    if (is_beyond_doubt(list, name, comma)) {
        return;
    }
    const Format *format = list->context->record->format;
    if (is_for_biber(format) && has_commas_in_braces(name)) {
        faults_add_beyond_repair(
            malformed(list, name,
                      "has too many commas for biber, which counts those in braces too"),
            name);
        return;
    }
    if (!name_is_extended(name)) {
        check_punctuation(list, name);
    } else if (is_for_bibtex(format)) {
        faults_add_beyond_repair(
            malformed(list, name, "is in biblatex's extended form, which BibTeX cannot read"),
            name);
    }
}

// Returns whether a name that is well formed is not a person's, or not rightly parted.
static bool check_words(List *list, Slice previous, Slice name) {
    const Context *context = list->context;
    if (list->judged_until && name.data < list->judged_until) {
        return true;
    }
    if (name_is_stand_in(name)) {
        report_placeholder_part(context, list->field, name);
        list->judged_until = slice_end(list->field->value);
        return true;
    }
    const char *end = check_organisation_in_list(context, list->field, previous, name);
    list->judged_until = end ? end : list->judged_until;
    return end || add_implausible_in_list(&list->implausible, name);
}

// Returns whether the name is faulty.
static bool check_name(List *list, Slice previous, Slice name) {
    if (name_is_ordinary(name)) {
        list->implausible.has_sound |= is_lower(slice_at(name, 1));
        return false;
    }
    size_t faults = list->malformed.count + list->joints.count;
    check_form(list, name);
    return list->malformed.count + list->joints.count > faults || check_words(list, previous, name);
}

static bool check_name_list(const Context *context, const Field *field) {
    if (field_has(field, TRAIT_FREE) || field_has(field, TRAIT_ISBD)) {
        return false;
    }
    if (field->value.data[0] == '{' && check_braced_list(context, field)) {
        return false;
    }
    Faults none = {.context = context, .field = field};
    List list = {.context = context,
                 .field = field,
                 .malformed = none,
                 .joints = none,
                 .implausible = {.faults = none}};
    Slice names[MOST_COMPARED];
    bool seeks_suspects = is_worth_seeking(context, RULE_NAME_SUSPECT);
    Slice previous = SLICE("");
    for (Slice rest = field->value, name; names_take(&rest, &name); list.count++) {
        if (name.size == 0) {
            add_missing_name(&list, name);
        } else if ((name = check_et_al_in_list(context, field, name)).size > 0 &&
                   !check_name(&list, previous, name) && seeks_suspects) {
            seeks_suspects = !check_suspect_name(context, field, name);
        }
        previous = names[list.count % MOST_COMPARED] = name;
    }
    if (list.implausible.faults.count > 0) {
        report_implausible(&list.implausible);
    }
    if (list.malformed.count > 0) {
        report_malformed_names(&list.malformed, list.faulty_name, list.fault);
    }
    if (list.count <= MOST_COMPARED) {
        check_repeated_people(context, field, names, list.count);
    }
    if (list.joints.count > 0) {
        report_joints(&list.joints, list.joined_name);
    }
    return false;
}

const Check CHECK_NAME_LIST = {
    .rules = RULE_LIST(RULE_NAME_ET_AL, RULE_NAME_MALFORMED, RULE_NAME_SEPARATOR, RULE_NAME_SUSPECT,
                       RULE_NAME_IMPLAUSIBLE, RULE_NAME_ORGANISATION, RULE_FIELD_PLACEHOLDER,
                       RULE_DUPLICATE_VALUE),
    .roles = ROLES_INIT(ROLE_PEOPLE),
    .check_field = check_name_list,
};
