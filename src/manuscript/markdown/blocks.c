// Goes through Markdown line by line, to tell text from code and metadata. Whether an indented line
// is code depends on the lists, notes and quotations around it.
#include "base/list.h"
#include "base/table.h"
#include "manuscript/markdown/scanner.h"
#include "model/limits.h"

enum { TAB = 4, QUOTATION = 0 };

typedef struct {
    Markdown markdown;
    LIST(size_t) containers; // for each, the columns by which its lines are indented; or QUOTATION
    bool in_paragraph;
    bool follows_blank;
    Table notes_used;
    size_t note_depth; // of the containers, inside a note that nothing refers to; else 0
} Blocks;

// What is left of a line, and how many columns of white space stood before that.
typedef struct {
    Slice text;
    size_t indent;
} Line;

static void take_indent(Line *line) {
    Slice blanks = slice_take_while(&line->text, is_blank_byte);
    for (size_t i = 0; i < blanks.size; i++) {
        line->indent += blanks.data[i] == '\t' ? TAB - line->indent % TAB : 1;
    }
}

static bool take_quotation_mark(Line *line) {
    if (line->indent >= TAB || !slice_skip(&line->text, ">")) {
        return false;
    }
    slice_skip(&line->text, " ");
    line->indent = 0;
    take_indent(line);
    return true;
}

// Takes off the marks and indentation of the open containers. Returns how many go on in this line.
static size_t enter_containers(const Blocks *blocks, Line *line) {
    take_indent(line);
    for (size_t i = 0; i < blocks->containers.count; i++) {
        size_t indent = blocks->containers.items[i];
        if (indent == QUOTATION ? !take_quotation_mark(line)
                                : line->indent < indent && line->text.size > 0) {
            return i;
        }
        line->indent -= smaller(indent, line->indent);
    }
    return blocks->containers.count;
}

static bool is_label_byte(char c) {
    return is_alphanumeric(c) || c == '-' || c == '_' || !is_ascii(c);
}

static bool is_roman(char c) {
    return c && strchr("ivxlcdm", to_lower(c));
}

// "1.", "(a)", "iv)", "#." or "(@label)", which numbers an example.
static bool take_number(Slice *text, Slice *example) {
    bool is_enclosed = slice_skip(text, "(");
    bool is_initial = false;
    if (slice_skip(text, "@")) {
        *example = slice_take_while(text, is_label_byte);
    } else if (!slice_skip(text, "#")) {
        Slice number = slice_take_while(text, is_alphanumeric);
        is_initial = number.size == 1 && is_upper(number.data[0]);
        if (number.size != 1 && !slice_all(number, is_digit) && !slice_all(number, is_roman)) {
            return false;
        }
    }
    return slice_skip(text, ")") ||
           (!is_enclosed && slice_skip(text, ".") && (!is_initial || slice_starts(*text, "  ")));
}

static bool is_in_list(const Blocks *blocks) {
    return blocks->containers.count > 0 && LIST_LAST(&blocks->containers) != QUOTATION;
}

// Returns the indentation of the item's further lines, or 0 if no item starts here.
static size_t take_item_mark(Blocks *blocks, Line *line, bool may_start) {
    Slice rest = line->text;
    Slice example = {0};
    char first = slice_at(rest, 0);
    bool is_definition = first == ':' || first == '~';
    if (first && strchr("-+*:~", first)) {
        rest = slice_from(rest, 1);
    } else if (!take_number(&rest, &example)) {
        return 0;
    }
    if ((rest.size > 0 && !is_blank_byte(rest.data[0])) || !(may_start || is_definition)) {
        return 0;
    }
    if (example.size > 0) {
        scan_mention(blocks->markdown.scan, MENTION_LABEL, CERTAIN, example);
    }
    size_t marked = line->indent + line->text.size - rest.size;
    *line = (Line){rest, marked};
    take_indent(line);
    size_t content =
        line->indent - marked > TAB || line->text.size == 0 ? marked + 1 : line->indent;
    line->indent -= smaller(content, line->indent);
    return example.data ? TAB : content;
}

// "[^1]: text". Pandoc drops a note that nothing refers to.
static size_t take_note_mark(Blocks *blocks, Line *line) {
    Slice rest = line->text;
    if (!slice_skip(&rest, "[^")) {
        return 0;
    }
    Slice label = slice_split(&rest, ']');
    if (!slice_skip(&rest, ":")) {
        return 0;
    }
    if (!table_get(&blocks->notes_used, label) && blocks->note_depth == 0) {
        blocks->note_depth = blocks->containers.count + 1;
    }
    *line = (Line){slice_trim(rest), 0};
    return TAB;
}

static void find_notes_used(Blocks *blocks) {
    enum { LONGEST_LABEL = 200 };
    Slice text = blocks->markdown.text;
    for (size_t at = 0; (at = slice_find(text, "[^")) != NOT_FOUND;) {
        bool starts_line = at == 0 || is_space(text.data[at - 1]);
        text = slice_from(text, at + 2);
        Slice rest = slice_head(text, LONGEST_LABEL);
        Slice label = slice_split(&rest, ']');
        if (!starts_line || slice_at(rest, 0) != ':') {
            table_slot(&blocks->notes_used, label)->value = blocks;
        }
    }
}

static void close_containers(Blocks *blocks, size_t count) {
    blocks->containers.count = count;
    blocks->note_depth = count < blocks->note_depth ? 0 : blocks->note_depth;
}

// A line of a paragraph need not repeat the marks and indentation of its containers.
static void open_containers(Blocks *blocks, Line *line, size_t going_on) {
    bool may_start = !blocks->in_paragraph || is_in_list(blocks);
    if (!blocks->in_paragraph) {
        close_containers(blocks, going_on);
    }
    while (line->indent < TAB && going_on < MOST_NESTING) {
        size_t indent = take_item_mark(blocks, line, may_start);
        if (indent == 0 && may_start && slice_starts(line->text, "[^")) {
            size_t open = blocks->containers.count;
            size_t note_depth = blocks->note_depth;
            close_containers(blocks, going_on);
            indent = take_note_mark(blocks, line);
            blocks->containers.count = indent ? going_on : open;
            blocks->note_depth = indent ? blocks->note_depth : note_depth;
        } else if (indent > 0) {
            close_containers(blocks, going_on);
        }
        if (indent == 0 && (blocks->in_paragraph || !take_quotation_mark(line))) {
            return;
        }
        LIST_PUSH(&blocks->containers, indent);
        going_on = blocks->containers.count;
        blocks->in_paragraph = false;
        may_start = true;
    }
}

static size_t take_fence(Slice *text, char sign) {
    size_t size = 0;
    while (slice_at(*text, size) == sign) {
        size++;
    }
    *text = slice_from(*text, size);
    return size;
}

// A fence that is never closed is text.
static bool read_fenced_code(Blocks *blocks, Line line, Slice *rest) {
    char sign = slice_at(line.text, 0);
    size_t size = sign == '`' || sign == '~' ? take_fence(&line.text, sign) : 0;
    Slice header = slice_trim(line.text);
    if (size < 3 || (slice_at(header, 0) != '{' && slice_find_byte(header, sign) != NOT_FOUND)) {
        return false;
    }
    for (Slice ahead = *rest; ahead.size > 0;) {
        const char *start = ahead.data;
        Line closer = {slice_take_line(&ahead), 0};
        enter_containers(blocks, &closer);
        if (closer.indent < TAB + line.indent && take_fence(&closer.text, sign) >= size &&
            slice_trim(closer.text).size == 0) {
            markdown_read_chunk(&blocks->markdown, header, slice_between(rest->data, start));
            *rest = ahead;
            return true;
        }
    }
    scan_spend(blocks->markdown.scan, rest->size);
    return false;
}

// A table may have the same lines of dashes, but does not start with "name:".
static bool starts_as_yaml(Slice text) {
    Slice line = slice_trim(slice_take_line(&text));
    if (slice_at(line, 0) == '#') {
        return true;
    }
    Slice name = slice_split(&line, ':');
    return name.size > 0 && slice_end(name) < line.data && slice_find(name, "  ") == NOT_FOUND &&
           (line.size == 0 || is_blank_byte(line.data[0]));
}

static bool read_metadata(Blocks *blocks, Line line, Slice *rest) {
    if (!blocks->follows_blank || line.indent > 0 || !slice_is(slice_trim(line.text), "---") ||
        !starts_as_yaml(*rest)) {
        return false;
    }
    for (Slice ahead = *rest; ahead.size > 0;) {
        Slice closer = slice_take_line(&ahead);
        if ((slice_starts(closer, "---") || slice_starts(closer, "...")) &&
            slice_trim(closer).size == 3) {
            scan_settings(blocks->markdown.scan, slice_between(rest->data, closer.data));
            *rest = ahead;
            return true;
        }
    }
    scan_spend(blocks->markdown.scan, rest->size);
    return false;
}

// "[label]: https://…"
static bool is_link_definition(Slice line) {
    return slice_skip(&line, "[") && slice_find_byte(slice_split(&line, ']'), '@') == NOT_FOUND &&
           slice_skip(&line, ":");
}

static bool is_rule_byte(char c) {
    return c == '-' || c == '=' || c == '*' || c == '_';
}

static bool ends_block(Slice line) {
    line = slice_trim(line);
    return slice_starts(line, ":::") || slice_all(line, is_rule_byte) ||
           (slice_at(line, 0) == '<' && slice_ends(line, "-->"));
}

static void read_text(Blocks *blocks, Slice line) {
    Markdown *markdown = &blocks->markdown;
    bool is_heading = !blocks->in_paragraph && slice_at(line, 0) == '#';
    Certainty certainty = markdown->certainty;
    markdown->certainty = blocks->note_depth > 0 ? DOUBTFUL : certainty;
    markdown->open_brackets = blocks->in_paragraph ? markdown->open_brackets : 0;
    markdown->rest = slice_between(line.data, slice_end(markdown->text));
    markdown_read_line(markdown);
    markdown->certainty = certainty;
    blocks->in_paragraph = !is_heading && !ends_block(line);
}

static void read_line(Blocks *blocks) {
    Slice rest = blocks->markdown.rest;
    Line line = {slice_take_line(&rest), 0};
    size_t going_on = enter_containers(blocks, &line);
    bool is_blank = line.text.size == 0;
    blocks->in_paragraph &= !is_blank;
    open_containers(blocks, &line, going_on);
    bool is_code = line.indent >= TAB && !blocks->in_paragraph;
    if (line.text.size == 0 || is_code || read_fenced_code(blocks, line, &rest) ||
        read_metadata(blocks, line, &rest) ||
        (!blocks->in_paragraph && is_link_definition(line.text))) {
        blocks->markdown.rest = rest;
        blocks->in_paragraph = false;
    } else {
        read_text(blocks, line.text);
    }
    blocks->follows_blank = is_blank;
}

void scan_markdown(Scan *scan, Slice text, Certainty certainty) {
    Blocks blocks = {.markdown = markdown_new(scan, text, certainty), .follows_blank = true};
    find_notes_used(&blocks);
    while (blocks.markdown.rest.size > 0 && scan_spend(scan, blocks.containers.count)) {
        read_line(&blocks);
    }
    LIST_FREE(&blocks.containers);
    table_free(&blocks.notes_used);
}
