// Finds the citations in running text, past all in which an @ means something else.
#include "base/utf8.h"
#include "manuscript/markdown/scanner.h"
#include "value/word.h"

#include <stdio.h>
#include <utf8proc.h>

static const char QUARTO_KINDS[] =
    "fig tbl lst tip nte wrn imp cau thm lem cor prp cnj def exm exr "
    "sol rem alg eq sec vid";
static const char CROSSREF_KINDS[] = "fig tbl lst eq sec";

// The size of the letter or digit that the text starts with, or 0.
static size_t letter_size(Slice text) {
    if (is_ascii(slice_at(text, 0))) {
        return is_alphanumeric(slice_at(text, 0));
    }
    Slice rest = text;
    int32_t character = utf8_take(&rest);
    int kind = character == UTF8_INVALID ? 'L' : utf8proc_category_string(character)[0];
    return kind == 'L' || kind == 'N' ? text.size - rest.size : 0;
}

static size_t key_letter_size(Slice text) {
    return slice_at(text, 0) == '_' ? 1 : letter_size(text);
}

static Slice take_braced_key(Slice *text) {
    enum { LONGEST_KEY = 1024 };
    for (size_t i = 0, depth = 0; i < smaller(text->size, LONGEST_KEY); i++) {
        char c = text->data[i];
        depth += c == '{';
        if (is_space(c)) {
            break;
        }
        if (c == '}' && --depth == 0) {
            Slice key = slice_part(*text, 1, i);
            *text = slice_from(*text, i + 1);
            return key;
        }
    }
    return slice_head(*text, 0);
}

// Punctuation belongs to a key only if more of the key follows it.
Slice markdown_take_key(Slice *text) {
    if (slice_at(*text, 0) == '{') {
        return take_braced_key(text);
    }
    size_t size = slice_at(*text, 0) == '*' ? 1 : key_letter_size(*text);
    for (size_t step = size; step > 0 && size < text->size; size += step) {
        char c = text->data[size];
        Slice after = slice_from(*text, size + 1);
        bool joins = (c && strchr(":.#$%&-+?<>~/", c) && key_letter_size(after) > 0) ||
                     ((c == ':' || c == '/') && slice_at(after, 0) == '/');
        step = joins ? 1 : key_letter_size(slice_from(*text, size));
    }
    Slice key = slice_head(*text, size);
    *text = slice_from(*text, size);
    return key;
}

static bool is_cross_reference(const Scan *scan, Slice key) {
    Slice kind = slice_take_while(&key, is_letter);
    return (slice_at(key, 0) == ':' && word_is_listed(kind, CROSSREF_KINDS)) ||
           (slice_at(key, 0) == '-' && scan->is_quarto && word_is_listed(kind, QUARTO_KINDS));
}

static void read_citation(Markdown *markdown) {
    bool follows_word = markdown->rest.data == markdown->word_end;
    markdown->rest = slice_from(markdown->rest, 1);
    Slice key = follows_word ? SLICE("") : markdown_take_key(&markdown->rest);
    // "@*" is for nocite, which is read on its own.
    if (key.size > 0 && key.data[0] != '*') {
        scan_mention(markdown->scan, MENTION_CITATION,
                     is_cross_reference(markdown->scan, key) ? DOUBTFUL : markdown->certainty, key);
    }
}

static Slice rest_of_paragraph(Markdown *markdown) {
    if (!markdown->paragraph_end || markdown->paragraph_end < markdown->rest.data) {
        Slice rest = markdown->rest;
        slice_take_line(&rest);
        do {
            markdown->paragraph_end = rest.data;
        } while (slice_trim(slice_take_line(&rest)).size > 0);
    }
    return slice_between(markdown->rest.data, markdown->paragraph_end);
}

static void go_to(Markdown *markdown, const char *at) {
    markdown->rest = slice_between(at, slice_end(markdown->rest));
}

static bool is_backtick(char c) {
    return c == '`';
}

// Each function that skips returns whether what it looks for was there.
static bool skip_code(Markdown *markdown) {
    Slice rest = rest_of_paragraph(markdown);
    size_t opener = slice_take_while(&rest, is_backtick).size;
    while (scan_skip_past(markdown->scan, &rest, "`")) {
        if (slice_take_while(&rest, is_backtick).size + 1 == opener) {
            go_to(markdown, rest.data);
            return true;
        }
    }
    scan_spend(markdown->scan, rest_of_paragraph(markdown).size);
    return false;
}

// A price is not mathematics: the signs hug their text, and no digit follows the second.
static bool skip_mathematics(Markdown *markdown) {
    Slice text = rest_of_paragraph(markdown);
    Slice rest = text;
    if (slice_skip(&rest, "$$")) {
        bool is_closed = scan_skip_past(markdown->scan, &rest, "$$");
        go_to(markdown, is_closed ? rest.data : text.data);
        return is_closed;
    }
    size_t end = 1;
    while (end < text.size && text.data[end] != '$') {
        end += text.data[end] == '\\' ? 2 : 1;
    }
    if (end >= text.size || is_space(text.data[1]) || is_space(text.data[end - 1]) ||
        is_digit(slice_at(text, end + 1))) {
        return false;
    }
    go_to(markdown, text.data + end + 1);
    return true;
}

// `pair` is an opening and a closing sign, of which the first stands next.
static bool skip_group(Markdown *markdown, const char pair[static 2]) {
    Slice text = rest_of_paragraph(markdown);
    for (size_t i = 0, depth = 0; i < text.size && text.data[0] == pair[0]; i++) {
        depth += text.data[i] == pair[0];
        if (text.data[i] == pair[1] && --depth == 0) {
            go_to(markdown, text.data + i + 1);
            return true;
        }
        i += text.data[i] == '\\';
    }
    scan_spend(markdown->scan, slice_at(text, 0) == pair[0] ? text.size : 0);
    return false;
}

static bool is_label_byte(char c) {
    return !is_space(c) && c != '}';
}

// {#fig-map .wide fig-cap="…"}
static bool skip_attributes(Markdown *markdown) {
    Slice inner = slice_from(markdown->rest, 1);
    Slice first = slice_take_while(&inner, is_label_byte);
    bool are_attributes = slice_at(first, 0) == '#' || slice_at(first, 0) == '.' ||
                          slice_find_byte(first, '=') != NOT_FOUND;
    scan_spend(markdown->scan, first.size);
    if (!are_attributes || !skip_group(markdown, "{}")) {
        return false;
    }
    if (slice_skip(&first, "#") && markdown->scan->is_quarto &&
        slice_find_byte(first, '-') != NOT_FOUND) {
        scan_mention(markdown->scan, MENTION_LABEL, CERTAIN, first);
    }
    return true;
}

static bool is_not_space(char c) {
    return !is_space(c);
}

// Quarto's {{< include _part.qmd >}}. With a third brace it is only shown.
static bool skip_shortcode(Markdown *markdown) {
    Slice rest = rest_of_paragraph(markdown);
    if (!slice_skip(&rest, "{{<")) {
        return false;
    }
    Slice inner = rest;
    if (!scan_skip_past(markdown->scan, &rest, ">}}")) {
        return false;
    }
    inner = slice_trim(slice_between(inner.data, rest.data - strlen(">}}")));
    if (slice_is(slice_take_while(&inner, is_not_space), "include") && slice_at(rest, 0) != '}' &&
        markdown->scan->is_quarto) {
        Slice name = slice_trim(inner);
        bool is_quoted = slice_at(name, 0) == '"' || slice_at(name, 0) == '\'';
        scan_mention(markdown->scan, MENTION_INCLUDE, markdown->certainty,
                     slice_part(name, is_quoted, name.size - is_quoted));
    }
    go_to(markdown, rest.data);
    return true;
}

static bool is_tag_byte(char c) {
    return is_alphanumeric(c) || c == '-' || c == '+' || c == '.' || c == '_';
}

// A comment, a tag, an address in angle brackets, or an element whose text is not Markdown.
static bool skip_html(Markdown *markdown) {
    Scan *scan = markdown->scan;
    if (slice_starts(markdown->rest, "<!--")) {
        return scan_skip_past(scan, &markdown->rest, "-->");
    }
    Slice rest = slice_from(rest_of_paragraph(markdown), 1);
    Slice name = slice_take_while(&rest, is_tag_byte);
    char next = slice_at(rest, 0);
    bool is_address = next == ':' || next == '@';
    if (name.size == 0 || !(is_address || (is_letter(name.data[0]) && strchr(" \t\r\n>", next)))) {
        return false;
    }
    if (!is_address && word_is_listed(name, "pre script style textarea")) {
        char closer[sizeof "</textarea>"];
        snprintf(closer, sizeof closer, "</%.*s>", SLICE_PRINTF(name));
        return scan_skip_past(scan, &markdown->rest, closer);
    }
    Slice inner = rest;
    if (!scan_skip_past(scan, &rest, ">")) {
        return false;
    }
    inner = slice_between(inner.data, rest.data);
    scan_spend(scan, inner.size);
    bool is_whole = is_address ? slice_all(inner, is_not_space)
                               : slice_find_byte(inner, '=') != NOT_FOUND &&
                                     slice_find_byte(inner, '=') < slice_find_byte(inner, '@');
    go_to(markdown, is_whole ? rest.data : markdown->rest.data);
    return is_whole;
}

static bool skip_environment(Markdown *markdown) {
    enum { LONGEST_NAME = 40 };
    Slice rest = slice_head(markdown->rest, LONGEST_NAME);
    if (!slice_skip(&rest, "{")) {
        return false;
    }
    char closer[LONGEST_NAME + sizeof "\\end{}"];
    Slice name = slice_split(&rest, '}');
    snprintf(closer, sizeof closer, "\\end{%.*s}", SLICE_PRINTF(name));
    return scan_skip_past(markdown->scan, &markdown->rest, closer);
}

// Pandoc hands TeX on as it is, so only LaTeX may come to see a \cite there, and no one an @.
static void read_backslash(Markdown *markdown) {
    const char *start = markdown->rest.data;
    markdown->rest = slice_from(markdown->rest, 1);
    Slice name = slice_take_while(&markdown->rest, is_letter);
    if (name.size == 0) {
        markdown->rest = slice_from(markdown->rest, !is_line_end(slice_at(markdown->rest, 0)));
        return;
    }
    if (!slice_is(name, "begin") || !skip_environment(markdown)) {
        while (skip_group(markdown, "{}") || skip_group(markdown, "[]")) {
        }
    }
    Slice tex = slice_between(start, markdown->rest.data);
    if (slice_find_folded(tex, "cite") != NOT_FOUND) {
        scan_latex(markdown->scan, tex, DOUBTFUL);
    }
}

// What follows a link's text is its address.
static void read_closing_bracket(Markdown *markdown) {
    markdown->rest = slice_from(markdown->rest, 1);
    if (markdown->open_brackets > 0) {
        markdown->open_brackets--;
        skip_group(markdown, "()");
    }
}

// A single full stop is part of a word, and so is the sign that ends emphasis.
static void read_word(Markdown *markdown) {
    Slice rest = markdown->rest;
    bool is_after_text = rest.data > markdown->text.data && !is_space(rest.data[-1]) &&
                         !strchr("[(;*_-\"'", rest.data[-1]);
    size_t size = letter_size(rest);
    bool is_word = size > 0;
    if (slice_skip(&rest, "...")) {
        markdown->rest = rest;
        return;
    }
    if (!is_word) {
        char c = rest.data[0];
        is_word = c == '.' ||
                  ((c == '*' || c == '_') && (is_after_text || markdown->word_end == rest.data));
        utf8_take(&rest);
    }
    markdown->rest = slice_from(rest, size);
    markdown->word_end = is_word ? markdown->rest.data : NULL;
}

static bool read_sign(Markdown *markdown) {
    switch (markdown->rest.data[0]) {
    case '@':
        read_citation(markdown);
        return true;
    case '\\':
        read_backslash(markdown);
        return true;
    case ']':
        read_closing_bracket(markdown);
        return true;
    case '[':
        markdown->open_brackets++;
        return false;
    case '`':
        return skip_code(markdown);
    case '$':
        return skip_mathematics(markdown);
    case '<':
        return skip_html(markdown);
    case '{':
        return skip_shortcode(markdown) || skip_attributes(markdown);
    default:
        return false;
    }
}

static bool is_plain(char c) {
    return c == ' ' || is_alphanumeric(c);
}

void markdown_read_line(Markdown *markdown) {
    while (markdown->rest.size > 0 && !is_line_end(markdown->rest.data[0]) &&
           !markdown->scan->is_exhausted) {
        Slice plain = slice_take_while(&markdown->rest, is_plain);
        if (plain.size > 0) {
            markdown->word_end = slice_last(plain) == ' ' ? NULL : slice_end(plain);
        } else if (!read_sign(markdown)) {
            read_word(markdown);
        }
    }
    slice_take_line(&markdown->rest);
}

void markdown_read_inline(Scan *scan, Slice text, Certainty certainty) {
    for (Markdown markdown = markdown_new(scan, text, certainty); markdown.rest.size > 0;) {
        markdown_read_line(&markdown);
    }
}
