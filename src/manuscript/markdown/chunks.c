// The blocks of code that R Markdown and Quarto run.
#include "manuscript/markdown/scanner.h"

static bool take_string(Slice *text, Slice *string) {
    char quote = slice_at(*text, 0);
    if (quote != '"' && quote != '\'') {
        return false;
    }
    *text = slice_from(*text, 1);
    *string = slice_split(text, quote);
    return true;
}

static bool is_gap_byte(char c) {
    return is_blank_byte(c) || c == ',';
}

// 'a.Rmd', c("a.Rmd", "b.Rmd"), a YAML list, or code that only R can work out.
static void read_children(Scan *scan, Slice value, bool is_yaml, Certainty certainty) {
    value = slice_trim(value);
    Slice whole = value;
    Slice name = {0};
    bool is_list = slice_skip(&value, "c(") || (is_yaml && slice_skip(&value, "["));
    while (take_string(&value, &name)) {
        scan_mention(scan, MENTION_INCLUDE, certainty, name);
        slice_take_while(&value, is_gap_byte);
        value = slice_head(value, is_list ? value.size : 0);
    }
    if (!name.data) {
        bool is_name = is_yaml && !is_list && slice_at(whole, 0) != '!';
        scan->take(scan->user,
                   &(Mention){MENTION_INCLUDE, certainty, whole, is_name ? whole : SLICE(""), {0}});
    }
}

static void read_header(Markdown *markdown, Slice header, Certainty certainty) {
    for (size_t at = 0; (at = slice_find_byte(header, '=')) != NOT_FOUND;) {
        Slice before = slice_trim(slice_head(header, at));
        header = slice_from(header, at + 1);
        slice_take_while(&header, is_blank_byte);
        Slice caption;
        if (slice_ends(before, "child")) {
            read_children(markdown->scan, header, false, certainty);
        } else if (take_string(&header, &caption) && slice_ends(before, ".cap")) {
            markdown_read_inline(markdown->scan, caption, certainty);
        }
    }
}

// "#| fig-cap: From @varga2019"
static void read_option(Markdown *markdown, Slice option, Certainty certainty) {
    Slice name = slice_trim(slice_split(&option, ':'));
    if (slice_is(name, "child")) {
        read_children(markdown->scan, option, true, certainty);
    } else if (slice_is(name, "label")) {
        scan_mention(markdown->scan, MENTION_LABEL, CERTAIN, slice_trim(option));
    } else if (slice_ends(name, "cap")) {
        markdown_read_inline(markdown->scan, option, certainty);
    }
}

// What the code prints may cite, as a table's caption does.
void scan_code(Scan *scan, Slice code) {
    for (size_t at = 0; (at = slice_find_byte(code, '@')) != NOT_FOUND;) {
        code = slice_from(code, at + 1);
        Slice key = markdown_take_key(&code);
        if (key.size > 0) {
            scan_mention(scan, MENTION_CITATION, DOUBTFUL, key);
        }
    }
}

// As in knitr::write_bib("base", "packages.bib").
static void read_made_files(Scan *scan, Slice code) {
    for (size_t at = 0; (at = slice_find(code, ".bib")) != NOT_FOUND;) {
        size_t end = at + strlen(".bib");
        while (at > 0 && !strchr("\"'/\n", code.data[at - 1])) {
            at--;
        }
        scan_mention(scan, MENTION_MADE, DOUBTFUL, slice_part(code, at, end));
        code = slice_from(code, end);
    }
}

void markdown_read_chunk(Markdown *markdown, Slice header, Slice code) {
    if (slice_is(header, "{=latex}") || slice_is(header, "{=tex}")) {
        scan_latex(markdown->scan, code, DOUBTFUL);
    }
    if (!slice_skip(&header, "{") || !is_letter(slice_at(header, 0))) {
        return;
    }
    static const char *const HIDING[] = {"eval", "include"};
    Certainty certainty = markdown->certainty;
    for (size_t i = 0; i < COUNT(HIDING); i++) {
        bool may_hide =
            slice_find(header, HIDING[i]) != NOT_FOUND || slice_find(code, HIDING[i]) != NOT_FOUND;
        certainty = may_hide ? DOUBTFUL : certainty;
    }
    read_header(markdown, header, certainty);
    for (Slice rest = code; rest.size > 0;) {
        Slice line = slice_trim(slice_take_line(&rest));
        if (slice_skip(&line, "#|") || slice_skip(&line, "//|") || slice_skip(&line, "%%|")) {
            read_option(markdown, line, certainty);
        }
    }
    read_made_files(markdown->scan, code);
    scan_code(markdown->scan, code);
}
