// Characters that cannot be seen, except where a script or a catalogue needs them.
#include "base/utf8.h"
#include "check/faults.h"
#include "check/text/characters.h"
#include "check/text/damage.h"
#include "value/mojibake.h"
#include "value/word.h"

#include <utf8proc.h>

typedef enum {
    VISIBLE,
    CONTROL,
    NON_SORTING_MARK,
    NO_BREAK_SPACE,
    SOFT_HYPHEN,
    ZERO_WIDTH,
    JOINER,
    DIRECTION_MARK,
    LINE_BREAK,
} Invisible;

static const char *const NAMES[] = {
    [CONTROL] = "a control character",
    [NON_SORTING_MARK] = "a control character",
    [NO_BREAK_SPACE] = "a no-break space",
    [SOFT_HYPHEN] = "a soft hyphen",
    [ZERO_WIDTH] = "a zero-width character",
    [JOINER] = "a zero-width character",
    [DIRECTION_MARK] = "a writing-direction mark",
    [LINE_BREAK] = "a line or page separator",
};

// From Hebrew on come the scripts that use joiners, direction marks or zero-width spaces.
enum { FIRST_COMPLEX_SCRIPT = 0x590 };

typedef struct {
    Faults faults;
    int32_t first;
    bool needs_marks; // the value has letters of a complex script, or emoji
} Search;

static Invisible kind_of(int32_t c) {
    if (c == '\v' || c == '\f' || c == 0x2028 || c == 0x2029) {
        return LINE_BREAK;
    }
    if (c == 0x88 || c == 0x89 || c == 0x98 || c == 0x9C) {
        return NON_SORTING_MARK;
    }
    if (c < 0xA0) {
        return c >= 0x7F || (c >= 0 && c < ' ' && !is_space((char)c)) ? CONTROL : VISIBLE;
    }
    if (c == 0xA0 || c == 0x2007 || c == 0x202F) {
        return NO_BREAK_SPACE;
    }
    if (c == 0x200E || c == 0x200F || (c >= 0x202A && c <= 0x202E) ||
        (c >= 0x2066 && c <= 0x2069)) {
        return DIRECTION_MARK;
    }
    if (c >= 0x200B && c <= 0x200D) {
        return JOINER;
    }
    return c == 0xAD ? SOFT_HYPHEN : is_zero_width(c) ? ZERO_WIDTH : VISIBLE;
}

static bool has_complex_script(Slice text) {
    while (skip_to_non_ascii(&text)) {
        int32_t character = utf8_take(&text);
        if (character >= FIRST_COMPLEX_SCRIPT &&
            (utf8proc_category(character) == UTF8PROC_CATEGORY_LO || character >= 0x1F000)) {
            return true;
        }
    }
    return false;
}

// BibTeX does not see an "and" that a no-break space touches.
static bool touches_and(Slice before, Slice after) {
    return slice_ends(before, " and") || slice_ends(before, "\u00A0and") ||
           slice_starts(after, "and ") || slice_starts(after, "and\u00A0");
}

static void add_no_break_space(Faults *faults, Slice spelling) {
    const Field *field = faults->field;
    Slice before = value_before(field, spelling);
    Slice after = value_after(field, spelling);
    bool hides_and = field_role(field) == ROLE_PEOPLE && touches_and(before, after);
    if (!hides_and && !field_is_among(field, ROLES(IDENTIFIER_ROLES))) {
        return;
    }
    if (before.size == 0 || after.size == 0) {
        faults_add(faults, spelling, FIX_SAFE, SLICE(""));
    } else if (field_is_among(field, ROLES(ROLE_DOI, ROLE_URL))) {
        faults_add_beyond_repair(faults, spelling);
    } else {
        faults_add(faults, spelling, FIX_SAFE, SLICE(" "));
    }
}

static void add_control(Faults *faults, Slice spelling, int32_t character) {
    int32_t meant = character >= 0x80 ? windows_character(character) : character;
    bool is_punctuation =
        meant > 0x2000 && field_is_among(faults->field, ROLES(PROSE_ROLES, ROLE_PAGES));
    char bytes[UTF8_LONGEST];
    if (is_punctuation) {
        faults_add(faults, spelling, FIX_UNSAFE, (Slice){bytes, utf8_write(meant, bytes)});
    } else if (meant != character ||
               is_alphanumeric(slice_at(value_after(faults->field, spelling), 0))) {
        // It stands for something, such as the ligature that a PDF's font keeps at that code.
        faults_add_beyond_repair(faults, spelling);
    } else {
        faults_add(faults, spelling, FIX_UNSAFE, SLICE(""));
    }
}

// What to leave in place of a character, so that the letters after it do not join a TeX command.
static Slice nothing_for(const Field *field, Slice spelling) {
    Slice before = value_before(field, spelling);
    before.size -= word_at_end(before).size;
    return field_has(field, TRAIT_TYPESET) && slice_last(before) == '\\' ? SLICE("{}") : SLICE("");
}

// A soft hyphen is often what became of a real one. No word breaks before a capital or a digit.
static bool stands_for_hyphen(const Field *field, Slice spelling) {
    char next = slice_at(value_after(field, spelling), 0);
    return is_alphanumeric(slice_last(value_before(field, spelling))) &&
           (is_upper(next) || is_digit(next));
}

// A non-joiner breaks a ligature on purpose, a direction mark can reorder what is shown, and a
// zero-width space between two digits may be all that parts two numbers.
static bool means_nothing(const Field *field, Slice spelling, int32_t character) {
    char before = slice_last(value_before(field, spelling));
    char after = slice_at(value_after(field, spelling), 0);
    if (character == 0xAD || character == 0x202E) {
        return false;
    }
    return field_is_among(field, ROLES(IDENTIFIER_ROLES)) ||
           !((character == 0x200C && is_letter(before) && is_letter(after)) ||
             (is_digit(before) && is_digit(after)) || (before == '-' && after == '-'));
}

static void add_invisible(Search *search, Slice spelling, int32_t character) {
    Faults *faults = &search->faults;
    bool is_catalogue = format_has(faults->context->record->format, HABIT_CATALOGUE);
    Invisible kind = kind_of(character);
    if (kind == VISIBLE || (search->needs_marks && (kind == JOINER || kind == DIRECTION_MARK)) ||
        (is_catalogue && (kind == NON_SORTING_MARK || kind == DIRECTION_MARK))) {
        return;
    }
    if (faults->count == 0) {
        search->first = character;
    }
    if (kind == NO_BREAK_SPACE) {
        add_no_break_space(faults, spelling);
    } else if (kind == CONTROL || kind == NON_SORTING_MARK) {
        add_control(faults, spelling, character);
    } else if (kind == LINE_BREAK) {
        // Inside an identifier it may stand between two of them.
        bool is_identifier = field_is_among(faults->field, ROLES(IDENTIFIER_ROLES));
        bool is_inside = value_before(faults->field, spelling).size > 0 &&
                         value_after(faults->field, spelling).size > 0;
        faults_add(faults, spelling, is_identifier && is_inside ? FIX_UNSAFE : FIX_SAFE,
                   is_identifier ? SLICE("") : SLICE(" "));
    } else if (kind == SOFT_HYPHEN && stands_for_hyphen(faults->field, spelling)) {
        faults_add(faults, spelling, FIX_UNSAFE, SLICE("-"));
    } else {
        faults_add(faults, spelling,
                   means_nothing(faults->field, spelling, character) ? FIX_SAFE : FIX_UNSAFE,
                   nothing_for(faults->field, spelling));
    }
}

static void add_ascii_controls(Search *search, Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] == 0x7F || (unsigned char)text.data[i] < ' ') {
            add_invisible(search, slice_part(text, i, i + 1), text.data[i]);
        }
    }
}

bool check_invisible(const Context *context, const Field *field) {
    Search search = {.faults = {.context = context, .field = field}};
    search.needs_marks =
        !field_is_among(field, ROLES(IDENTIFIER_ROLES)) && has_complex_script(field->value);
    for (Slice rest = field->value; rest.size > 0;) {
        const char *start = rest.data;
        Slice spelling = slice_from(rest, rest.size);
        int32_t character = take_sound_character(field, &rest, &spelling);
        if (field->classes & HAS_CONTROL) {
            add_ascii_controls(&search, slice_between(start, spelling.data));
        }
        if (character) {
            add_invisible(&search, spelling, character);
        }
    }
    if (search.faults.count == 0) {
        return false;
    }
    Slice word = faults_word(&search.faults);
    Finding *finding = report_value(
        context, RULE_TEXT_INVISIBLE, field, word, "%s holds %s, U+%04X%s", quoted(context, word),
        NAMES[kind_of(search.first)], (unsigned)search.first, faults_others(&search.faults));
    faults_fix(&search.faults, finding, "Take out the invisible character");
    return true;
}

// The key looks like the one that is cited, and is another.
static void check_invisible_in_key(const Context *context) {
    const Record *record = context->record;
    for (Slice rest = record->damaged ? SLICE("") : record->id; skip_to_non_ascii(&rest);) {
        int32_t character = utf8_take(&rest);
        if (is_zero_width(character) || character == 0xA0 || character == 0xAD) {
            report_span(
                context, RULE_TEXT_INVISIBLE, NULL, record->head.span,
                "the key holds U+%04X, which cannot be seen, so a citation without it fails",
                (unsigned)character);
            return;
        }
    }
}

const Check CHECK_INVISIBLE_IN_KEY = {
    .rules = RULE_LIST(RULE_TEXT_INVISIBLE),
    .habits = BIT(HABIT_TEX),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_invisible_in_key,
};

// The name without such characters. Sets `*hidden` to the last of them.
static Slice visible_name(const Context *context, Slice name, int32_t *hidden) {
    char *letters = arena_allocate(&context->batch->arena, name.size);
    size_t size = 0;
    while (name.size > 0) {
        int32_t character = utf8_take(&name);
        if (is_zero_width(character) || character == 0xA0 || character == 0xAD) {
            *hidden = character;
        } else {
            letters[size++] = (char)(character >= 0 && character < 0x80 ? character : '?');
        }
    }
    return (Slice){letters, size};
}

static void check_invisible_in_name(const Context *context, const Field *field) {
    int32_t hidden = 0;
    Slice meant = visible_name(context, field->name, &hidden);
    const FieldSpec *spec = spec_member(context->record->format->document, meant, true);
    if (!hidden || !spec) {
        return;
    }
    Span span = field_name_span(field);
    Finding *finding =
        report_span(context, RULE_TEXT_INVISIBLE, field, span,
                    "the name of %s holds U+%04X, which cannot be seen, so the field is ignored",
                    shown(context, meant), (unsigned)hidden);
    fix_source(context, finding,
               record_field_named(context->record, spec->name) ? FIX_UNSAFE : FIX_SAFE,
               "Remove the character", span, meant);
}

static void check_field_names(const Context *context) {
    EACH_FIELD (field, context->record) {
        Slice rest = field->name;
        if (field_has(field, TRAIT_UNKNOWN) && skip_to_non_ascii(&rest)) {
            check_invisible_in_name(context, field);
        }
    }
}

const Check CHECK_INVISIBLE_IN_NAME = {
    .rules = RULE_LIST(RULE_TEXT_INVISIBLE),
    .habits = BIT(HABIT_TEX),
    .records = ROLES_INIT(ROLE_RECORD),
    .check_record = check_field_names,
};
