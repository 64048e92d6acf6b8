// Typst has three modes, which nest: markup, code and mathematics. Only markup has @references.
#include "base/utf8.h"
#include "manuscript/mentions.h"
#include "model/limits.h"
#include "value/word.h"

#include <utf8proc.h>

typedef struct {
    Scan *scan;
    Slice rest;
    Certainty certainty;
    size_t depth;
} Typst;

// What the values in a stretch of code are.
typedef enum { OF_ANY, OF_CITE, OF_LABEL, OF_CITED_LABEL, OF_BIBLIOGRAPHY, OF_DATA } Purpose;

static void read_markup(Typst *typst, bool is_block);
static void read_code(Typst *typst, char closer, Purpose purpose);
static void read_embedded(Typst *typst);

static char next(const Typst *typst) {
    return slice_at(typst->rest, 0);
}

static void advance(Typst *typst, size_t size) {
    typst->rest = slice_from(typst->rest, size);
}

static bool goes_on(const Typst *typst) {
    return typst->rest.size > 0 && !typst->scan->is_exhausted;
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

// `signs` are what a name may hold besides letters and digits.
static Slice take_name(Slice *text, const char *signs) {
    const char *start = text->data;
    while (text->size > 0) {
        Slice rest = *text;
        int32_t character = utf8_take(&rest);
        const char *kind = character < 0x80 ? "" : utf8proc_category_string(character);
        char c = text->data[0];
        if (!is_alphanumeric(c) && !(c && strchr(signs, c)) && kind[0] != 'L' && kind[0] != 'M' &&
            strcmp(kind, "Nd") != 0) {
            break;
        }
        *text = rest;
    }
    return slice_between(start, text->data);
}

static bool skip_comment(Typst *typst) {
    if (slice_starts(typst->rest, "//")) {
        while (typst->rest.size > 0 && !is_line_end(next(typst))) {
            advance(typst, 1);
        }
        return true;
    }
    if (!slice_skip(&typst->rest, "/*")) {
        return false;
    }
    for (size_t depth = 1; depth > 0 && typst->rest.size > 0;) {
        if (slice_skip(&typst->rest, "*/")) {
            depth--;
        } else if (slice_skip(&typst->rest, "/*")) {
            depth++;
        } else {
            advance(typst, 1);
        }
    }
    return true;
}

static bool is_backtick(char c) {
    return c == '`';
}

// Raw text that is never closed must not hide the citations below it.
static void skip_raw(Typst *typst) {
    Slice opener = slice_take_while(&typst->rest, is_backtick);
    Slice rest = typst->rest;
    size_t run = 0;
    for (; opener.size != 2 && run < opener.size && rest.size > 0; rest = slice_from(rest, 1)) {
        run = rest.data[0] == '`' ? run + 1 : 0;
    }
    if (scan_spend(typst->scan, typst->rest.size - rest.size) && run == opener.size) {
        typst->rest = rest;
    }
}

static Slice take_string(Typst *typst) {
    size_t end = 1;
    while (end < typst->rest.size && typst->rest.data[end] != '"') {
        end += typst->rest.data[end] == '\\' ? 2 : 1;
    }
    Slice string = slice_part(typst->rest, 1, end);
    advance(typst, end + 1);
    return string;
}

// Moves past "<name>" and returns the name, or past the "<" alone.
static Slice take_label(Typst *typst) {
    advance(typst, 1);
    Slice rest = typst->rest;
    Slice name = take_name(&rest, "_-:.");
    if (name.size == 0 || !slice_skip(&rest, ">")) {
        return slice_head(name, 0);
    }
    typst->rest = rest;
    return name;
}

static void mention(const Typst *typst, MentionKind kind, Certainty certainty, Slice text) {
    if (text.size > 0) {
        scan_mention(typst->scan, kind, less_certain(certainty, typst->certainty), text);
    }
}

static void enter(Typst *typst) {
    typst->scan->is_exhausted |= ++typst->depth > MOST_NESTING;
}

static void read_mathematics(Typst *typst) {
    enter(typst);
    for (advance(typst, 1); goes_on(typst) && next(typst) != '$';) {
        if (next(typst) == '#') {
            read_embedded(typst);
        } else if (next(typst) == '"') {
            take_string(typst);
        } else if (!skip_comment(typst)) {
            advance(typst, next(typst) == '\\' ? 2 : 1);
        }
    }
    advance(typst, 1);
    typst->depth--;
}

static void read_reference(Typst *typst) {
    advance(typst, 1);
    Slice rest = typst->rest;
    Slice key = take_name(&rest, "_-:.");
    while (slice_last(key) == '.' || slice_last(key) == ':') {
        key.size--;
    }
    bool starts_well = next(typst) != '.' && next(typst) != ':';
    mention(typst, MENTION_CITATION, CERTAIN, slice_head(key, starts_well ? key.size : 0));
    advance(typst, key.size);
}

// It ends at a bracket that it did not open.
static void skip_address(Typst *typst) {
    for (size_t open = 0; typst->rest.size > 0; advance(typst, 1)) {
        char c = next(typst);
        bool closes = c == ')' || c == ']';
        if (closes ? open == 0
                   : !is_alphanumeric(c) && !(c && strchr("!#$%&*+,-./:;=?@_~'([", c))) {
            return;
        }
        open = closes ? open - 1 : open + (c == '(' || c == '[');
    }
}

// An "h" may start an address.
static bool is_plain(char c) {
    return c == ' ' || (is_alphanumeric(c) && c != 'h');
}

static void read_markup(Typst *typst, bool is_block) {
    enter(typst);
    for (size_t brackets = 0; goes_on(typst);) {
        char c = next(typst);
        if (c == ']' && brackets == 0 && is_block) {
            break;
        }
        if (c == '@') {
            read_reference(typst);
        } else if (c == '#') {
            read_embedded(typst);
        } else if (c == '<') {
            mention(typst, MENTION_LABEL, CERTAIN, take_label(typst));
        } else if (c == '$') {
            read_mathematics(typst);
        } else if (c == '`') {
            skip_raw(typst);
        } else if (c == 'h' && (slice_starts(typst->rest, "http://") ||
                                slice_starts(typst->rest, "https://"))) {
            skip_address(typst);
        } else if (c != '/' || !skip_comment(typst)) {
            brackets = c == ']' && brackets > 0 ? brackets - 1 : brackets + (c == '[');
            advance(typst, c == '\\' ? 2 : 1);
            slice_take_while(&typst->rest, is_plain);
        }
    }
    advance(typst, is_block);
    typst->depth--;
}

// Whether the value just read is all of its argument, and not part of a sum.
static bool stands_alone(const Typst *typst, char before) {
    Slice rest = typst->rest;
    slice_take_while(&rest, is_blank);
    return before != '+' && slice_at(rest, 0) != '+' && slice_at(rest, 0) != '.';
}

static void mention_computed(const Typst *typst, MentionKind kind, Slice text) {
    typst->scan->take(typst->scan->user, &(Mention){kind, typst->certainty, text, SLICE(""), {0}});
}

static void read_string(Typst *typst, Purpose purpose, char before) {
    Slice string = take_string(typst);
    bool is_whole = stands_alone(typst, before);
    if (purpose == OF_CITED_LABEL && is_whole) {
        mention(typst, MENTION_CITATION, CERTAIN, string);
    } else if (purpose == OF_LABEL && is_whole) {
        mention(typst, MENTION_LABEL, CERTAIN, string);
        mention(typst, MENTION_CITATION, DOUBTFUL, string);
    } else if (purpose == OF_BIBLIOGRAPHY && is_whole) {
        mention(typst, MENTION_BIBLIOGRAPHY, CERTAIN, string);
    } else if (purpose == OF_DATA && is_whole) {
        mention(typst, MENTION_DATA, CONDITIONAL, string);
    } else if (slice_ends(string, ".bib")) {
        // A template is given the name, and makes the bibliography.
        mention(typst, MENTION_BIBLIOGRAPHY, DOUBTFUL, string);
    } else {
        mention(typst, MENTION_WORD, CERTAIN, string);
    }
}

// A label in code may be given to a figure, or handed to a function that cites it.
static void read_label_value(Typst *typst, Purpose purpose) {
    Slice name = take_label(typst);
    mention(typst, MENTION_CITATION, purpose == OF_CITE ? CERTAIN : DOUBTFUL, name);
    if (purpose != OF_CITE) {
        mention(typst, MENTION_LABEL, CERTAIN, name);
    }
}

static Purpose purpose_of_call(Slice name, Purpose around) {
    if (slice_is(name, "label")) {
        return around == OF_CITE ? OF_CITED_LABEL : OF_LABEL;
    }
    if (slice_is(name, "cite") || slice_is(name, "ref")) {
        return OF_CITE;
    }
    if (slice_is(name, "bibliography") ||
        (around == OF_BIBLIOGRAPHY && word_is_listed(name, "read path"))) {
        return OF_BIBLIOGRAPHY;
    }
    return word_is_listed(name, "yaml json toml csv") ? OF_DATA : OF_ANY;
}

static void read_file_name(Typst *typst, Slice keyword) {
    MentionKind kind = slice_is(keyword, "include") ? MENTION_INCLUDE : MENTION_PACKAGE;
    slice_take_while(&typst->rest, is_blank);
    bool is_enclosed = slice_starts(typst->rest, "(\"");
    Typst ahead = *typst;
    advance(&ahead, is_enclosed);
    Slice name = next(&ahead) == '"' ? take_string(&ahead) : SLICE("");
    if (slice_at(name, 0) == '@') {
        typst->scan->signs.makes_labels = true;
    } else if (name.size > 0 && stands_alone(&ahead, '\0')) {
        mention(typst, kind, CERTAIN, name);
    } else if (kind == MENTION_INCLUDE && next(typst) != ':') {
        mention_computed(typst, kind, keyword);
    }
}

static void read_arguments(Typst *typst, Slice name, Purpose around) {
    Purpose purpose = purpose_of_call(name, around);
    if (slice_starts(typst->rest, ".with(")) {
        advance(typst, strlen(".with"));
    }
    if (slice_skip(&typst->rest, "(")) {
        typst->scan->signs.makes_labels |= purpose == OF_LABEL;
        read_code(typst, ')', purpose);
    }
}

// The value of "bibliography-file: …" may be the name of a YAML file.
static void read_named_argument(Typst *typst, Slice name, Purpose purpose) {
    Typst ahead = *typst;
    advance(&ahead, 1);
    slice_take_while(&ahead.rest, is_space);
    mention(typst, MENTION_WORD, CERTAIN, name);
    typst->scan->signs.makes_labels |= slice_is(name, "ref");
    if (purpose == OF_BIBLIOGRAPHY && slice_is(name, "full")) {
        typst->scan->signs.cites_all |= !slice_starts(ahead.rest, "false");
    } else if (slice_find(name, "bib") != NOT_FOUND && next(&ahead) == '"') {
        Slice file = take_string(&ahead);
        if (slice_ends(file, ".yml") || slice_ends(file, ".yaml")) {
            mention(typst, MENTION_BIBLIOGRAPHY, DOUBTFUL, file);
        }
    }
}

// What is under "if" or in a function may never be run. Returns whether the name begins that.
static bool read_keyword(Typst *typst, Slice name) {
    bool is_condition = slice_is(name, "if");
    if (is_condition || slice_is(name, "let")) {
        bool is_off = is_condition && slice_starts(typst->rest, " false");
        typst->certainty = less_certain(typst->certainty, is_off ? DOUBTFUL : CONDITIONAL);
        return true;
    }
    if (slice_is(name, "include") || slice_is(name, "import")) {
        read_file_name(typst, name);
    }
    return false;
}

// Reads one value or sign. `before` is the last sign.
static void read_token(Typst *typst, Purpose purpose, char before) {
    char c = next(typst);
    if (c == '"') {
        read_string(typst, purpose, before);
    } else if (c == '<') {
        read_label_value(typst, purpose);
    } else if (c == '`') {
        skip_raw(typst);
    } else if (c == '$') {
        read_mathematics(typst);
    } else {
        advance(typst, 1);
        if (c == '[') {
            read_markup(typst, true);
        } else if (c == '(' || c == '{') {
            read_code(typst, c == '(' ? ')' : '}', purpose == OF_BIBLIOGRAPHY ? purpose : OF_ANY);
        }
    }
}

// Whether a statement that stands in markup ends here.
static bool ends_statement(const Typst *typst) {
    return is_line_end(next(typst)) || next(typst) == ';' || next(typst) == ']';
}

// Reads to `closer`, or if that is NUL to the end of a statement.
static void read_code(Typst *typst, char closer, Purpose purpose) {
    Certainty certainty = typst->certainty;
    Purpose present = purpose; // a named argument has none
    enter(typst);
    for (char before = '\0';
         goes_on(typst) && (closer ? next(typst) != closer : !ends_statement(typst));) {
        char c = next(typst);
        Slice name = is_letter(c) || c == '_' ? take_name(&typst->rest, "_-") : SLICE("");
        if (name.size > 0 && next(typst) == ':') {
            read_named_argument(typst, name, purpose);
            present = OF_ANY;
        } else if (name.size > 0 && !read_keyword(typst, name)) {
            read_arguments(typst, name, present);
        } else if (name.size == 0 && !skip_comment(typst)) {
            read_token(typst, present, before);
        }
        present = c == ',' ? purpose : present;
        typst->certainty = is_line_end(c) && closer == '}' ? certainty : typst->certainty;
        before = (char)(is_space(c) ? before : c);
    }
    advance(typst, closer != '\0');
    typst->certainty = certainty;
    typst->depth--;
}

// The head and the block of "if", "for" or "while", and any "else".
static void read_control(Typst *typst) {
    for (bool has_value = false; goes_on(typst) && !ends_statement(typst);) {
        char c = next(typst);
        Slice name = take_name(&typst->rest, "_");
        if (name.size > 0) {
            has_value = !word_is_listed(name, "if in and or not");
            continue;
        }
        bool is_block = (c == '[' || c == '{') && has_value;
        has_value = is_blank(c) ? has_value : strchr("\"([{", c) != NULL;
        read_token(typst, OF_ANY, '\0');
        Slice rest = typst->rest;
        slice_take_while(&rest, is_space);
        if (is_block && !slice_skip(&rest, "else")) {
            return;
        }
        typst->rest = is_block ? rest : typst->rest;
    }
}

// The calls, blocks and fields that directly follow a value.
static void read_suffixes(Typst *typst) {
    while (goes_on(typst)) {
        if (next(typst) == '(' || next(typst) == '[') {
            read_token(typst, OF_ANY, '\0');
        } else if (next(typst) == '.' && is_letter(slice_at(typst->rest, 1))) {
            advance(typst, 1);
            read_arguments(typst, take_name(&typst->rest, "_-"), OF_ANY);
        } else {
            return;
        }
    }
}

// What follows a # in markup or mathematics.
static void read_embedded(Typst *typst) {
    Certainty certainty = typst->certainty;
    advance(typst, 1);
    while (slice_starts(typst->rest, "context ")) {
        advance(typst, strlen("context"));
        slice_take_while(&typst->rest, is_blank);
    }
    Slice name = take_name(&typst->rest, "_-");
    read_keyword(typst, name);
    if (word_is_listed(name, "if for while") && is_lower(name.data[0])) {
        read_control(typst);
    } else if (word_is_listed(name, "let set show import return") && is_lower(name.data[0])) {
        read_code(typst, '\0', OF_ANY);
    } else if (slice_is(name, "include") || name.size == 0) {
        if (next(typst) && strchr("\"([{`<", next(typst))) {
            read_token(typst, OF_ANY, '\0');
            read_suffixes(typst);
        }
    } else {
        read_arguments(typst, name, OF_ANY);
        read_suffixes(typst);
    }
    typst->certainty = certainty;
}

void scan_typst(Scan *scan, Slice text, Certainty certainty) {
    read_markup(&(Typst){scan, text, certainty, 0}, false);
}

// A glossary in YAML, JSON, TOML or CSV gives its terms labels.
void scan_typst_data(Scan *scan, Slice text) {
    while (text.size > 0) {
        Slice word = take_name(&text, "_-");
        if (is_letter(slice_at(word, 0))) {
            scan_mention(scan, MENTION_WORD, CERTAIN, word);
        }
        text = slice_from(text, 1);
    }
}
