#include "value/tex.h"

#include "base/scan.h"
#include "base/utf8.h"

#include <utf8proc.h>

enum { LONGEST_DELIMITED = 1000 };

typedef struct {
    Slice name;
    int32_t character;
} Command;

#define COMMAND(name, character)                                                                   \
    { SLICE_INIT(name), character }

static const Command ACCENTS[] = {
    COMMAND("'", 0x301), COMMAND("\"", 0x308), COMMAND("`", 0x300), COMMAND("^", 0x302),
    COMMAND("~", 0x303), COMMAND("c", 0x327),  COMMAND("v", 0x30C), COMMAND("=", 0x304),
    COMMAND("u", 0x306), COMMAND(".", 0x307),  COMMAND("r", 0x30A), COMMAND("H", 0x30B),
    COMMAND("d", 0x323), COMMAND("k", 0x328),  COMMAND("b", 0x331), COMMAND("t", 0x361),
};

// clang-format off
static const Command TEXT_SYMBOLS[] = {
    COMMAND("&", '&'), COMMAND("%", '%'), COMMAND("#", '#'), COMMAND("_", '_'), COMMAND("$", '$'),
    COMMAND("i", 0x131), COMMAND("j", 0x237), COMMAND("ss", 0xDF),
    COMMAND("o", 0xF8), COMMAND("O", 0xD8), COMMAND("l", 0x142), COMMAND("L", 0x141),
    COMMAND("aa", 0xE5), COMMAND("AA", 0xC5), COMMAND("ae", 0xE6), COMMAND("AE", 0xC6),
    COMMAND("oe", 0x153), COMMAND("OE", 0x152), COMMAND("dh", 0xF0), COMMAND("DH", 0xD0),
    COMMAND("dj", 0x111), COMMAND("DJ", 0x110), COMMAND("th", 0xFE), COMMAND("TH", 0xDE),
    COMMAND("S", 0xA7), COMMAND("P", 0xB6), COMMAND("pounds", 0xA3), COMMAND("copyright", 0xA9),
    COMMAND("ldots", 0x2026), COMMAND("dots", 0x2026), COMMAND("slash", '/'),
    COMMAND("textdollar", '$'),
    COMMAND("textless", '<'), COMMAND("textgreater", '>'), COMMAND("textbar", '|'),
    COMMAND("textbraceleft", '{'), COMMAND("textbraceright", '}'), COMMAND("textbackslash", '\\'),
    COMMAND("textasciitilde", '~'), COMMAND("textasciicircum", '^'), COMMAND("textquotedbl", '"'),
    COMMAND("textendash", 0x2013), COMMAND("textemdash", 0x2014), COMMAND("textdegree", 0xB0),
    COMMAND("textquoteleft", 0x2018), COMMAND("textquoteright", 0x2019),
    COMMAND("textquotedblleft", 0x201C), COMMAND("textquotedblright", 0x201D),
    COMMAND("textregistered", 0xAE), COMMAND("texttrademark", 0x2122), COMMAND("textmu", 0xB5),
};

static const Command MATH_SYMBOLS[] = {
    COMMAND("alpha", 0x3B1), COMMAND("beta", 0x3B2), COMMAND("gamma", 0x3B3),
    COMMAND("delta", 0x3B4), COMMAND("epsilon", 0x3B5), COMMAND("varepsilon", 0x3B5),
    COMMAND("zeta", 0x3B6), COMMAND("eta", 0x3B7), COMMAND("theta", 0x3B8), COMMAND("iota", 0x3B9),
    COMMAND("kappa", 0x3BA), COMMAND("lambda", 0x3BB), COMMAND("mu", 0x3BC), COMMAND("nu", 0x3BD),
    COMMAND("xi", 0x3BE), COMMAND("pi", 0x3C0), COMMAND("rho", 0x3C1), COMMAND("sigma", 0x3C3),
    COMMAND("tau", 0x3C4), COMMAND("upsilon", 0x3C5), COMMAND("phi", 0x3C6),
    COMMAND("varphi", 0x3C6), COMMAND("chi", 0x3C7), COMMAND("psi", 0x3C8), COMMAND("omega", 0x3C9),
    COMMAND("Gamma", 0x393), COMMAND("Delta", 0x394), COMMAND("Theta", 0x398),
    COMMAND("Lambda", 0x39B), COMMAND("Xi", 0x39E), COMMAND("Pi", 0x3A0), COMMAND("Sigma", 0x3A3),
    COMMAND("Upsilon", 0x3A5), COMMAND("Phi", 0x3A6), COMMAND("Psi", 0x3A8),
    COMMAND("Omega", 0x3A9), COMMAND("ell", 0x2113), COMMAND("times", 0xD7), COMMAND("pm", 0xB1),
    COMMAND("leq", 0x2264), COMMAND("le", 0x2264), COMMAND("geq", 0x2265), COMMAND("ge", 0x2265),
    COMMAND("sim", 0x223C), COMMAND("approx", 0x2248), COMMAND("infty", 0x221E),
    COMMAND("rightarrow", 0x2192), COMMAND("to", 0x2192), COMMAND("cdot", 0x22C5),
};

static const Slice SILENT[] = {
    SLICE_INIT("-"), SLICE_INIT("/"), SLICE_INIT("@"), SLICE_INIT("!"), SLICE_INIT("em"),
    SLICE_INIT("it"), SLICE_INIT("bf"), SLICE_INIT("rm"), SLICE_INIT("sc"), SLICE_INIT("sf"),
    SLICE_INIT("sl"), SLICE_INIT("tt"), SLICE_INIT("cal"), SLICE_INIT("relax"),
    SLICE_INIT("protect"), SLICE_INIT("itshape"), SLICE_INIT("scshape"), SLICE_INIT("upshape"),
    SLICE_INIT("bfseries"), SLICE_INIT("ttfamily"), SLICE_INIT("sffamily"),
    SLICE_INIT("normalfont"), SLICE_INIT("small"), SLICE_INIT("xspace"), SLICE_INIT("left"),
    SLICE_INIT("right"), SLICE_INIT("allowbreak"), SLICE_INIT("nobreak"), SLICE_INIT("unskip"),
};

// Packages and styles coin their own, such as \nolinkurl and \citeyear, around these words.
static const Slice VERBATIM_STEMS[] = {
    SLICE_INIT("url"), SLICE_INIT("path"), SLICE_INIT("doi"), SLICE_INIT("ref"), SLICE_INIT("cite"),
    SLICE_INIT("link"), SLICE_INIT("label"), SLICE_INIT("eprint"), SLICE_INIT("arxiv"),
    SLICE_INIT("verb"), SLICE_INIT("lstinline"), SLICE_INIT("include"), SLICE_INIT("input"),
    SLICE_INIT("email"), SLICE_INIT("noop"), SLICE_INIT("btxurl"),
};
// clang-format on

Slice tex_take_command(Slice *text) {
    *text = slice_from(*text, 1);
    Slice name = slice_take_while(text, is_letter);
    if (name.size == 0) {
        name = utf8_head(*text, 1);
        *text = slice_from(*text, name.size);
    }
    return name;
}

Slice tex_take_group(Slice *text) {
    const char *start = text->data + 1;
    const char *end = slice_end(*text);
    const char *at = start;
    for (size_t depth = 1; (at = scan_to(at, end, '{', '}', '}')) < end; at++) {
        depth = *at == '{' ? depth + 1 : depth - 1;
        if (depth == 0) {
            break;
        }
    }
    *text = slice_from(slice_between(at, end), 1);
    return slice_between(start, at);
}

// Moves text out of `text` up to and including `closer`, if that comes soon.
static void take_delimited(Slice *text, char closer) {
    size_t size = slice_find_byte(slice_part(*text, 1, LONGEST_DELIMITED), closer);
    if (size != NOT_FOUND) {
        *text = slice_from(*text, size + 2);
    }
}

void tex_take_argument(Slice *text) {
    slice_skip(text, "*");
    slice_take_while(text, is_space);
    while (slice_at(*text, 0) == '[') {
        size_t size = text->size;
        take_delimited(text, ']');
        if (text->size == size) {
            return;
        }
    }
    char opener = slice_at(*text, 0);
    if (opener == '{') {
        tex_take_group(text);
    } else if (opener != '\0' && strchr("|!+=\"/@", opener)) {
        take_delimited(text, opener);
    }
}

Slice tex_unwrap(Slice text) {
    text = slice_trim(text);
    while (slice_at(text, 0) == '{' && slice_last(text) == '}') {
        Slice rest = text;
        Slice inside = tex_take_group(&rest);
        if (rest.size > 0) {
            break;
        }
        text = slice_trim(inside);
    }
    return text;
}

static int32_t character_named(const Command *table, size_t count, Slice name) {
    char first = slice_at(name, 0);
    for (size_t i = 0; i < count; i++) {
        if (table[i].name.data[0] == first && slice_equals(table[i].name, name)) {
            return table[i].character;
        }
    }
    return 0;
}

static Slice name_of(const Command *table, size_t count, int32_t character) {
    for (size_t i = 0; i < count; i++) {
        if (table[i].character == character) {
            return table[i].name;
        }
    }
    return SLICE("");
}

int32_t tex_accent(Slice command) {
    return command.size == 1 ? character_named(ACCENTS, COUNT(ACCENTS), command) : 0;
}

int32_t tex_symbol(Slice command) {
    int32_t character = character_named(TEXT_SYMBOLS, COUNT(TEXT_SYMBOLS), command);
    return character ? character : character_named(MATH_SYMBOLS, COUNT(MATH_SYMBOLS), command);
}

bool tex_needs_math(Slice command) {
    return command.size > 1 && character_named(MATH_SYMBOLS, COUNT(MATH_SYMBOLS), command) != 0;
}

bool tex_is_silent(Slice command) {
    for (size_t i = 0; i < COUNT(SILENT); i++) {
        if (slice_equals(SILENT[i], command)) {
            return true;
        }
    }
    return false;
}

bool tex_takes_verbatim(Slice command) {
    for (size_t i = 0; i < COUNT(VERBATIM_STEMS); i++) {
        Slice stem = VERBATIM_STEMS[i];
        if (stem.size > command.size) {
            continue;
        }
        const char *tail = slice_end(command) - stem.size;
        if ((to_lower(command.data[0]) == stem.data[0] &&
             slice_equals_folded(slice_head(command, stem.size), stem)) ||
            (to_lower(tail[0]) == stem.data[0] &&
             slice_equals_folded((Slice){tail, stem.size}, stem))) {
            return true;
        }
    }
    return false;
}

static bool append_accented(Buffer *out, int32_t character) {
    int32_t parts[2];
    if (utf8proc_decompose_char(character, parts, 2, UTF8PROC_DECOMPOSE, NULL) != 2) {
        return false;
    }
    Slice accent = name_of(ACCENTS, COUNT(ACCENTS), parts[1]);
    if (parts[0] >= 0x80 || accent.size == 0) {
        return false;
    }
    bool needs_braces = is_letter(accent.data[0]);
    buffer_format(out, needs_braces ? "{\\%c{%c}}" : "{\\%c%c}", accent.data[0], (char)parts[0]);
    return true;
}

void tex_append_character(Buffer *out, int32_t character) {
    Slice in_text = name_of(TEXT_SYMBOLS, COUNT(TEXT_SYMBOLS), character);
    Slice in_math = name_of(MATH_SYMBOLS, COUNT(MATH_SYMBOLS), character);
    if (character == 0xA0) {
        buffer_add_byte(out, '~');
    } else if (character == 0x2013 || character == 0x2014) {
        buffer_add_string(out, character == 0x2013 ? "--" : "---");
    } else if (in_text.size > 0) {
        buffer_format(out, is_letter(in_text.data[0]) ? "{\\%.*s}" : "\\%.*s",
                      SLICE_PRINTF(in_text));
    } else if (in_math.size > 0) {
        buffer_format(out, "\\ensuremath{\\%.*s}", SLICE_PRINTF(in_math));
    } else if (!append_accented(out, character)) {
        utf8_append(out, character);
    }
}
