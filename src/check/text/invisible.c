// Characters that cannot be seen, except where a script or a catalogue needs them.
#include "base/utf8.h"
#include "check/flaws.h"
#include "check/text/text.h"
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
    Flaws flaws;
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
    return c == 0xAD ? SOFT_HYPHEN : c == 0x2060 || c == 0xFEFF ? ZERO_WIDTH : VISIBLE;
}

bool is_zero_width(int32_t character) {
    return character == 0x200B || kind_of(character) == ZERO_WIDTH;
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

static void add_no_break_space(Flaws *flaws, Slice spelling) {
    const Field *field = flaws->field;
    Slice before = value_before(field, spelling);
    Slice after = value_after(field, spelling);
    bool hides_and = field_role(field) == ROLE_PEOPLE && touches_and(before, after);
    if (!hides_and && !field_is_among(field, IDENTIFIER_ROLES)) {
        return;
    }
    if (before.size == 0 || after.size == 0) {
        flaws_add(flaws, spelling, FIX_SAFE, SLICE(""));
    } else if (field_is_among(field, BIT(ROLE_DOI) | BIT(ROLE_URL))) {
        flaws_add_beyond_repair(flaws, spelling);
    } else {
        flaws_add(flaws, spelling, FIX_SAFE, SLICE(" "));
    }
}

static void add_control(Flaws *flaws, Slice spelling, int32_t character) {
    int32_t meant = character >= 0x80 ? windows_character(character) : character;
    bool is_punctuation =
        meant > 0x2000 && field_is_among(flaws->field, PROSE_ROLES | BIT(ROLE_PAGES));
    char bytes[UTF8_LONGEST];
    if (is_punctuation) {
        flaws_add(flaws, spelling, FIX_UNSAFE, (Slice){bytes, utf8_write(meant, bytes)});
    } else if (meant != character ||
               is_alphanumeric(slice_at(value_after(flaws->field, spelling), 0))) {
        // It stands for something, such as the ligature that a PDF's font keeps at that code.
        flaws_add_beyond_repair(flaws, spelling);
    } else {
        flaws_add(flaws, spelling, FIX_UNSAFE, SLICE(""));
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

static void add_invisible(Search *search, Slice spelling, int32_t character) {
    Flaws *flaws = &search->flaws;
    bool is_catalogue = format_has(flaws->context->record->format, HABIT_CATALOGUE);
    Invisible kind = kind_of(character);
    if (kind == VISIBLE || (search->needs_marks && (kind == JOINER || kind == DIRECTION_MARK)) ||
        (is_catalogue && (kind == NON_SORTING_MARK || kind == DIRECTION_MARK))) {
        return;
    }
    if (flaws->count == 0) {
        search->first = character;
    }
    if (kind == NO_BREAK_SPACE) {
        add_no_break_space(flaws, spelling);
    } else if (kind == CONTROL || kind == NON_SORTING_MARK) {
        add_control(flaws, spelling, character);
    } else if (kind == LINE_BREAK) {
        flaws_add(flaws, spelling, FIX_SAFE,
                  field_is_among(flaws->field, IDENTIFIER_ROLES) ? SLICE("") : SLICE(" "));
    } else if (kind == SOFT_HYPHEN && stands_for_hyphen(flaws->field, spelling)) {
        flaws_add(flaws, spelling, FIX_UNSAFE, SLICE("-"));
    } else {
        flaws_add(flaws, spelling, kind == SOFT_HYPHEN ? FIX_UNSAFE : FIX_SAFE,
                  nothing_for(flaws->field, spelling));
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
    Search search = {.flaws = {.context = context, .field = field}};
    search.needs_marks =
        !field_is_among(field, IDENTIFIER_ROLES) && has_complex_script(field->value);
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
    if (search.flaws.count == 0) {
        return false;
    }
    Slice word = flaws_word(&search.flaws);
    Finding *finding = report_value(
        context, RULE_TEXT_INVISIBLE, field, word, "%s holds %s, U+%04X%s", quoted(context, word),
        NAMES[kind_of(search.first)], (unsigned)search.first, flaws_others(&search.flaws));
    return flaws_fix(&search.flaws, finding, "Take out the invisible character");
}
