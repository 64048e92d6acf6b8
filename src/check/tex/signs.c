// What LaTeX will stop at, or silently drop, when it typesets a value.
#include "check/check.h"
#include "check/faults.h"
#include "value/markup.h"
#include "value/tex.h"
#include "value/word.h"

typedef struct {
    Faults unescaped;
    Faults malformed;
    const char *fault; // of the first malformed part
    Slice rest;
    Slice math;         // the sign that opened the mathematics that is being read; else empty
    bool math_is_plain; // it has had no command, subscript or superscript
    size_t depth;       // of braces as TeX counts them, which is without \{ and \}
    Slice escaped_brace;
    const char *unknown_end; // where the arguments of the last unknown command end; or NULL
} Reading;

static const bool IS_SPECIAL[256] = {
    ['\\'] = true, ['{'] = true, ['}'] = true, ['$'] = true, ['&'] = true,
    ['%'] = true,  ['#'] = true, ['_'] = true, ['^'] = true,
};

static bool is_ordinary(char c) {
    return !IS_SPECIAL[(unsigned char)c];
}

static void add_malformed(Reading *reading, Slice part, const char *fault) {
    reading->fault = reading->fault ? reading->fault : fault;
    faults_add_beyond_repair(&reading->malformed, part);
}

static void add_math_symbol(Reading *reading, Slice command) {
    Arena *arena = &reading->malformed.context->batch->arena;
    reading->fault = reading->fault ? reading->fault : "works only in mathematics, between $ signs";
    faults_add(&reading->malformed, command, FIX_UNSAFE,
               slice_of(arena_format(arena, "$%.*s$", SLICE_PRINTF(command))));
}

// The argument is mathematics, a chemical formula or a unit.
static bool takes_formula(Slice name) {
    return slice_starts_folded(name, "math") || slice_ends_folded(name, "math") ||
           slice_starts(name, "chem") || slice_is(name, "ce") || slice_is(name, "ch") ||
           slice_is_folded(name, "si") || slice_is(name, "unit") || slice_is(name, "qty");
}

// The argument is text again, and may have mathematics of its own.
static bool takes_text(Slice name) {
    return slice_ends(name, "box") || word_is_listed(name, "text textrm textit textbf textnormal");
}

// The dollar signs of $\text{if $x_1$}$ do not end the mathematics around them.
static void skip_inner_mathematics(Reading *reading) {
    enum { LONGEST_TEXT = 256 };
    Slice rest = slice_head(reading->rest, LONGEST_TEXT);
    Slice text = tex_take_group(&rest);
    if (rest.size > 0 && slice_find_byte(text, '$') != NOT_FOUND) {
        reading->rest = slice_between(rest.data, slice_end(reading->rest));
    }
}

// Plain TeX and some packages part the columns of an argument with ampersands.
static bool takes_columns(Slice name) {
    return slice_ends(name, "matrix") || slice_ends(name, "cases") || slice_ends(name, "align") ||
           word_is_listed(name, "eqalignno leqalignno ytableaushort Qcircuit");
}

static bool takes_code(Slice name) {
    return word_is_listed(name, "mintinline mint pyv pygment");
}

static bool prints_its_argument(Slice name) {
    return slice_starts(name, "text") || slice_starts(name, "mkbib") || takes_text(name) ||
           word_is_listed(name, "emph em it bf sc sl rm tt enquote underline");
}

static void skip_arguments(Slice *rest) {
    while (slice_at(*rest, 0) == '{' || slice_at(*rest, 0) == '[') {
        if (rest->data[0] == '{') {
            tex_take_group(rest);
        } else {
            slice_split(rest, ']');
        }
    }
}

static bool is_in_unknown_command(const Reading *reading) {
    return reading->unknown_end && reading->rest.data < reading->unknown_end;
}

static void note_command(Reading *reading, Slice name) {
    if (!is_in_unknown_command(reading) && !prints_its_argument(name)) {
        Slice rest = reading->rest;
        skip_arguments(&rest);
        reading->unknown_end = rest.data;
    }
}

static void read_word_command(Reading *reading, Slice command, Slice name) {
    note_command(reading, name);
    if (tex_takes_verbatim(name)) {
        tex_take_argument(&reading->rest);
    } else if (takes_columns(name)) {
        slice_take_while(&reading->rest, is_space);
        skip_arguments(&reading->rest);
    } else if (takes_code(name)) {
        if (slice_at(reading->rest, 0) == '[') {
            slice_split(&reading->rest, ']');
        }
        tex_take_argument(&reading->rest);
        tex_take_argument(&reading->rest);
    } else if (slice_is(name, "begin") || slice_ends(name, "def") || slice_ends(name, "command") ||
               slice_is(name, "catcode")) {
        // From here on, any sign may have a meaning of its own.
        *reading =
            (Reading){reading->unescaped, reading->malformed, reading->fault, .rest = SLICE("")};
    } else if (reading->math.size > 0) {
        if (slice_at(reading->rest, 0) == '{' && takes_text(name)) {
            skip_inner_mathematics(reading);
        }
    } else if (takes_formula(name)) {
        do {
            tex_take_argument(&reading->rest);
        } while (slice_at(reading->rest, 0) == '{');
    } else if (tex_needs_math(name)) {
        add_math_symbol(reading, command);
    }
}

static void read_command(Reading *reading) {
    const char *start = reading->rest.data;
    Slice name = tex_take_command(&reading->rest);
    Slice command = slice_between(start, reading->rest.data);
    char sign = slice_at(name, 0);
    reading->math_is_plain = false;
    if (name.size > 1) {
        read_word_command(reading, command, name);
    } else if (sign == '(' ||
               (sign == '[' && slice_find(slice_head(reading->rest, 1000), "\\]") != NOT_FOUND)) {
        reading->math = command;
    } else if (sign == ')' || sign == ']') {
        reading->math.size = 0;
    } else if (sign == '{' || sign == '}') {
        reading->escaped_brace = command;
    } else if (sign == '&') {
        entity_take_layers(&reading->rest);
    } else if (slice_at(reading->rest, 0) == '}' && tex_accent(name)) {
        add_malformed(reading, command, "is an accent with no letter to stand on");
    }
}

static void read_dollar(Reading *reading) {
    bool is_double = slice_starts(reading->rest, "$$") && reading->math.size != 1;
    Slice sign = slice_head(reading->rest, is_double ? 2 : 1);
    reading->rest = slice_from(reading->rest, sign.size);
    reading->math = reading->math.size > 0 ? slice_head(sign, 0) : sign;
    reading->math_is_plain = true;
}

static void add_escape(Faults *faults, Slice sign, FixSafety safety) {
    const char escaped[] = {'\\', sign.data[0]};
    faults_add(faults, sign, safety, (Slice){escaped, sizeof escaped});
}

// Entities are text-markup's to report, even one that has lost its ampersand.
static bool take_entity(Reading *reading, Slice sign) {
    Slice rest = slice_between(sign.data, slice_end(reading->rest));
    bool found = (slice_skip(&rest, "&") || slice_starts(rest, "#x")) && entity_take_layers(&rest);
    if (found) {
        reading->rest = rest;
    }
    return found;
}

// Whether the sign after `before` is quoted, or stands in an argument that is a name or code.
static bool is_taken_literally(Slice before) {
    enum { LONGEST_ARGUMENT = 64 };
    if (slice_ends(before, "\\string") || slice_ends(before, "\\char`")) {
        return true;
    }
    for (size_t i = 0; i < LONGEST_ARGUMENT && before.size > 0 && !strchr("{}", slice_last(before));
         i++) {
        before.size--;
    }
    if (slice_last(before) != '{') {
        return false;
    }
    Slice name = word_at_end(slice_head(before, before.size - 1));
    return slice_at(before, before.size - name.size - 2) == '\\' &&
           word_is_listed(name, "gls glspl ac acp acs acl acf acrshort acrlong acrfull "
                                "color textcolor detokenize mailto pu");
}

// An ampersand between names is name-separator's to report. That of AT&T joins no one.
static bool joins_people(const Reading *reading, Slice sign) {
    const Field *field = reading->unescaped.field;
    return sign.data[0] == '&' && field_role(field) == ROLE_PEOPLE && reading->depth == 0 &&
           !(is_upper(slice_last(value_before(field, sign))) &&
             is_upper(slice_at(reading->rest, 0)));
}

// An underscore may be meant as a subscript, and a percent sign as a comment. A formula, or a
// command that is not known, may give any sign a meaning.
static bool is_meant_as_text(const Reading *reading, Slice sign) {
    const Faults *faults = &reading->unescaped;
    if (reading->math.size > 0 || is_in_unknown_command(reading)) {
        return false;
    }
    if (sign.data[0] != '%') {
        return sign.data[0] != '_';
    }
    uint64_t end = field_span_of(faults->field, sign).end;
    return is_digit(slice_last(value_before(faults->field, sign))) &&
           !is_line_end(slice_at(batch_source(faults->context->batch, (Span){end, end + 1}), 0));
}

// Pandoc and Typst read a field themselves, and take some signs as they are.
static bool is_harmless(const Reading *reading, char sign) {
    const Consumer *consumer = reading->unescaped.context->batch->settings->consumer;
    return consumer && consumer->special_signs && !strchr(consumer->special_signs, sign);
}

static void read_sign(Reading *reading) {
    Faults *faults = &reading->unescaped;
    Slice sign = slice_head(reading->rest, 1);
    char before = slice_last(value_before(faults->field, sign));
    char after = slice_at(reading->rest, 1);
    reading->rest = slice_from(reading->rest, 1);
    bool is_script = sign.data[0] == '_' || sign.data[0] == '^';
    if (is_script && reading->math.size > 0) {
        reading->math_is_plain = false;
    } else if ((sign.data[0] != '%' && is_taken_literally(value_before(faults->field, sign))) ||
               take_entity(reading, sign) || joins_people(reading, sign) ||
               is_harmless(reading, sign.data[0])) {
        return;
    } else if (before == '\\' || sign.data[0] == '^' ||
               (is_script && (after == '{' || after == '\\'))) {
        faults_add_beyond_repair(faults, sign);
    } else {
        add_escape(faults, sign, is_meant_as_text(reading, sign) ? FIX_SAFE : FIX_UNSAFE);
    }
}

// Returns false at a brace that closes nothing.
static bool read_special(Reading *reading) {
    char c = reading->rest.data[0];
    if (c == '\\') {
        read_command(reading);
    } else if (c == '$') {
        read_dollar(reading);
    } else if (c != '{' && c != '}') {
        read_sign(reading);
    } else if (c == '}' && reading->depth == 0) {
        return false;
    } else {
        reading->depth = c == '{' ? reading->depth + 1 : reading->depth - 1;
        reading->rest = slice_from(reading->rest, 1);
    }
    return true;
}

static void read_value(Reading *reading) {
    do {
        slice_take_while(&reading->rest, is_ordinary);
    } while (reading->rest.size > 0 && read_special(reading));
    if ((reading->rest.size > 0 || reading->depth > 0) && reading->escaped_brace.size > 0) {
        add_malformed(reading, reading->escaped_brace,
                      "pairs with a plain brace, which leaves TeX's braces unbalanced");
    }
    Slice math = reading->math;
    if (math.size == 0 || reading->rest.size > 0) {
        return;
    }
    const Field *field = reading->unescaped.field;
    bool is_price = is_digit(slice_at(value_after(field, math), 0)) && reading->math_is_plain &&
                    slice_find_byte(value_before(field, math), '$') == NOT_FOUND;
    if (math.data[0] == '\\') {
        add_malformed(reading, math, "opens mathematics that is never closed");
    } else if (is_price && math.size == 1) {
        add_escape(&reading->unescaped, math, FIX_UNSAFE);
    } else {
        faults_add_beyond_repair(&reading->unescaped, math);
    }
}

static const char *explain_sign(char sign) {
    switch (sign) {
    case '&':
        return "stops LaTeX; write \\&";
    case '#':
        return "stops LaTeX; write \\#";
    case '%':
        return "makes LaTeX drop the rest of the line; write \\%";
    case '_':
        return "stops LaTeX outside mathematics; write \\_, or put a formula between $ signs";
    case '^':
        return "stops LaTeX outside mathematics; put the formula between $ signs";
    default:
        return "opens mathematics that is never closed; close it, or write \\$";
    }
}

static bool ends_in_address(Slice text) {
    size_t start = text.size;
    while (start > 0 && !is_space(text.data[start - 1]) && text.data[start - 1] != '}') {
        start--;
    }
    return slice_find(slice_from(text, start), "://") != NOT_FOUND;
}

static void report_unescaped(const Faults *faults) {
    const Context *context = faults->context;
    Slice word = faults_word(faults);
    const char *place =
        word.size > faults->first.size ? quoted(context, word) : labelled(context, faults->field);
    Slice before = value_before(faults->field, faults->first);
    const char *harm = ends_in_address(before) ? "trips LaTeX; put the address in \\url{}"
                                               : explain_sign(faults->first.data[0]);
    const Consumer *consumer = context->batch->settings->consumer;
    if (consumer && consumer->harm_of_signs) {
        harm = arena_format(&context->batch->arena, "%s; write \\%c", consumer->harm_of_signs,
                            faults->first.data[0]);
    }
    Finding *finding = report_value(context, RULE_TEX_UNESCAPED, faults->field, faults->first,
                                    "the bare %c in %s %s%s", faults->first.data[0], place, harm,
                                    faults_others(faults));
    faults_fix(faults, finding, "Escape it with a backslash");
}

static bool check_signs(const Context *context, const Field *field) {
    Faults none = {.context = context, .field = field};
    Reading reading = {.unescaped = none, .malformed = none, .rest = field->value};
    read_value(&reading);
    if (reading.unescaped.count > 0) {
        report_unescaped(&reading.unescaped);
    }
    const Faults *faults = &reading.malformed;
    if (faults->count > 0) {
        Finding *finding =
            report_value(context, RULE_TEX_MALFORMED, field, faults->first, "%s in %s %s%s",
                         shown(context, faults->first), labelled(context, field), reading.fault,
                         faults_others(faults));
        faults_fix(faults, finding, "Put it between $ signs");
    }
    return false;
}

const Check CHECK_TEX_SIGNS = {
    .rules = RULE_LIST(RULE_TEX_UNESCAPED, RULE_TEX_MALFORMED),
    .traits = BIT(TRAIT_TYPESET),
    .classes = HAS_BACKSLASH | HAS_AMPERSAND | HAS_TEX_SPECIAL,
    .check_field = check_signs,
};
