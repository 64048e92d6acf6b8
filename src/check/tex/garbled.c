// TeX that an exporter has spoilt: a backslash too few or too many, or a command joined to a word.
#include "base/scan.h"
#include "check/check.h"
#include "check/faults.h"
#include "value/tex.h"

// The size of a leading {~n}, or 0. German's babel reads {"u} as it is, and {'s} is a genitive.
static size_t bare_accent_size(Slice text) {
    char accent = slice_at(text, 1);
    const char *letters = accent == '\''  ? "aeiouycnz"
                          : accent == '`' ? "aeiou"
                          : accent == '~' ? "ano"
                                          : NULL;
    if (!letters) {
        return 0;
    }
    size_t braces = slice_at(text, 2) == '{' && slice_at(text, 4) == '}';
    char letter = to_lower(slice_at(text, 2 + braces));
    size_t size = 4 + 2 * braces;
    return letter && strchr(letters, letter) && slice_at(text, size - 1) == '}' ? size : 0;
}

// The size of the symbol's name that `name` wrongly goes on after, or 0.
static size_t joined_symbol_size(Slice name) {
    static const char *const SYMBOLS[] = {
        "textbackslash",     "textendash",      "textemdash",     "textasciitilde",
        "textasciicircum",   "textquoteleft",   "textquoteright", "textquotedblleft",
        "textquotedblright", "textquotesingle", "textregistered", "texttrademark",
        "textunderscore",    "textless",        "textgreater",    "textdegree"};
    for (size_t i = 0; slice_starts(name, "text") && i < COUNT(SYMBOLS); i++) {
        if (slice_starts(name, SYMBOLS[i]) && name.size > strlen(SYMBOLS[i])) {
            return strlen(SYMBOLS[i]);
        }
    }
    return 0;
}

// ScienceDirect escapes the braces that should protect capitals: \{DNA\}. A set is in mathematics.
static size_t escaped_group_size(Slice text) {
    Slice rest = text;
    Slice word = slice_skip(&rest, "\\{") ? slice_take_while(&rest, is_alphanumeric) : SLICE("");
    return word.size > 1 && is_upper(word.data[0]) && !is_lower(word.data[1]) &&
                   slice_skip(&rest, "\\}")
               ? text.size - rest.size
               : 0;
}

static bool is_in_word(char c) {
    return is_alphanumeric(c) || c == '-' || c == ':';
}

// Mendeley does so to any word with a capital, and wraps each brace in others: {\{}Alps{\}}.
static size_t wrapped_group_size(Slice text) {
    Slice rest = text;
    if (!slice_skip(&rest, "{\\{}") || !is_upper(slice_at(rest, 0)) ||
        slice_take_while(&rest, is_in_word).size < 2) {
        return 0;
    }
    return slice_skip(&rest, "{\\}}") ? text.size - rest.size : 0;
}

// Returns the size of the fault that starts at this brace, or 0.
static size_t read_group(Faults *faults, Slice text) {
    Arena *arena = &faults->context->batch->arena;
    size_t size = bare_accent_size(text);
    const char *mended = NULL;
    if (size > 0) {
        mended = arena_format(arena, "{\\%.*s", SLICE_PRINTF(slice_part(text, 1, size)));
    } else if ((size = wrapped_group_size(text)) > 0) {
        size_t brace = strlen("{\\{}");
        mended = arena_format(arena, "{%.*s}", SLICE_PRINTF(slice_part(text, brace, size - brace)));
    }
    if (mended) {
        faults_add(faults, slice_head(text, size), FIX_UNSAFE, slice_of(mended));
    }
    return size;
}

static const char *describe(Slice fault) {
    return fault.data[1] == '{' || fault.data[1] == '\\' ? "escaped braces, which are printed"
           : fault.data[0] == '{'                        ? "an accent without its backslash"
                                  : "a command joined to the next word, which stops LaTeX";
}

static void read_command(Faults *faults, Slice *rest) {
    const char *start = rest->data;
    bool may_have_mathematics = faults->field->classes & HAS_TEX_SPECIAL;
    size_t group = may_have_mathematics ? 0 : escaped_group_size(*rest);
    if (group > 0) {
        faults_add(faults, slice_head(*rest, group), FIX_UNSAFE,
                   slice_of(arena_format(&faults->context->batch->arena, "{%.*s}",
                                         SLICE_PRINTF(slice_part(*rest, 2, group - 2)))));
    }
    Slice name = tex_take_command(rest);
    size_t size = joined_symbol_size(name);
    if (size > 0) {
        faults_add(faults, (Slice){start, size + 1}, FIX_UNSAFE,
                   slice_of(arena_format(&faults->context->batch->arena, "{\\%.*s}",
                                         SLICE_PRINTF(slice_head(name, size)))));
    } else if (name.size > 2 && tex_takes_verbatim(name)) {
        tex_take_argument(rest);
    }
}

static bool check_garbled(const Context *context, const Field *field) {
    Faults faults = {.context = context, .field = field};
    const char *end = slice_end(field->value);
    for (const char *at = field->value.data; (at = scan_to(at, end, '{', '\\', '\\')) < end;) {
        Slice rest = slice_between(at, end);
        if (*at == '\\') {
            read_command(&faults, &rest);
        } else {
            rest = slice_from(rest, read_group(&faults, rest));
        }
        at = rest.data > at ? rest.data : at + 1;
    }
    if (faults.count > 0) {
        Slice word = faults_word(&faults);
        Finding *finding =
            report_value(context, RULE_TEX_GARBLED, field, faults.first, "%s has %s; write %s%s",
                         quoted(context, word), describe(faults.first),
                         quoted(context, faults_mended(&faults, word)), faults_others(&faults));
        faults_fix(&faults, finding, "Mend the command");
    }
    return false;
}

const Check CHECK_GARBLED_TEX = {
    .rules = RULE_LIST(RULE_TEX_GARBLED),
    .traits = BIT(TRAIT_TYPESET),
    .classes = HAS_BACKSLASH | HAS_BRACE,
    .check_field = check_garbled,
};
