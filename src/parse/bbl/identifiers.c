#include "parse/bbl/identifiers.h"

#include "value/doi.h"
#include "value/tex.h"
#include "value/word.h"

enum { MOST_IDENTIFIERS = 16, LONGEST_IDENTIFIER = 2048 };

static bool ends_word(Slice rest, size_t depth) {
    char c = slice_at(rest, 0);
    bool is_command =
        c == '\\' && !strchr("_%#&", slice_at(rest, 1)) && !slice_starts(rest, "\\text");
    return is_space(c) || c == '|' || is_command || (c == '}' && depth == 0) ||
           slice_starts(rest, "''");
}

static bool closes_nothing(Slice word) {
    const char *pair = slice_last(word) == ')'   ? "()"
                       : slice_last(word) == ']' ? "[]"
                       : slice_last(word) == '>' ? "<>"
                                                 : NULL;
    long open = 0;
    for (size_t i = 0; pair && i < word.size; i++) {
        open += (word.data[i] == pair[0]) - (word.data[i] == pair[1]);
    }
    return open < 0;
}

// An identifier in running text, without the sentence's punctuation.
static Slice leading_word(Slice text) {
    size_t size = 0;
    for (size_t depth = 0;
         size < smaller(text.size, LONGEST_IDENTIFIER) && !ends_word(slice_from(text, size), depth);
         size++) {
        depth += text.data[size] == '{';
        depth -= text.data[size] == '}';
    }
    Slice word = slice_head(text, size);
    while (word.size > 0 && (strchr(".,;:~\"", slice_last(word)) || closes_nothing(word))) {
        word.size--;
    }
    return word;
}

static bool are_same_doi(Slice a, Slice b) {
    Buffer first = {0};
    Buffer second = {0};
    bool same = doi_comparable(a, &first) && doi_comparable(b, &second) &&
                slice_equals(buffer_slice(&first), buffer_slice(&second));
    buffer_free(&first);
    buffer_free(&second);
    return same;
}

// A link and its visible text are one identifier. A second DOI is a correction's, or a dataset's.
static void add_once(Cuts *cuts, const char *name, Slice text) {
    bool is_doi = strcmp(name, "doi") == 0;
    for (size_t i = 0; i < cuts->count; i++) {
        if (slice_equals(cuts->items[i].text, text) ||
            (is_doi && are_same_doi(cuts->items[i].text, text))) {
            return;
        }
    }
    if (!cut_named(cuts, name) || is_doi || strcmp(name, "url") == 0) {
        cuts_add(cuts, is_doi && cut_named(cuts, name) ? "other-doi" : name, text, NULL);
    }
}

// One that a command of the style has a part in cannot be known.
static bool is_written_out(Slice text) {
    for (size_t at; (at = slice_find_byte(text, '\\')) != NOT_FOUND;) {
        text = slice_from(text, at + 1);
        if (is_letter(slice_at(text, 0)) && !slice_starts(text, "text")) {
            return false;
        }
    }
    return true;
}

static void add_link(Cuts *cuts, Slice link) {
    if (is_written_out(link)) {
        WrittenDoi doi = doi_split(link);
        add_once(cuts, doi.form == DOI_LINK && doi.name.size > 0 ? "doi" : "url", link);
    }
}

static bool is_label_end(char c) {
    return is_space(c) || c == ':' || c == '~' || c == '{' || c == '}';
}

static bool is_in_arxiv_number(char c) {
    return is_alphanumeric(c) || c == '.' || c == '/' || c == '-';
}

static bool is_in_isbn(char c) {
    return is_digit(c) || c == '-' || c == 'X';
}

static bool is_in_archive(char c) {
    return is_letter(c) || c == '-' || c == '.';
}

// Anything that sets out to be one: 2101.0001 or hep-th/99, but not "preprint" or a year.
static Slice leading_arxiv_number(Slice text) {
    slice_skip(&text, "abs/");
    Slice number = leading_word(slice_take_while(&text, is_in_arxiv_number));
    Slice rest = number;
    bool is_old = slice_take_while(&rest, is_in_archive).size > 0;
    bool is_number = (is_old || slice_take_while(&rest, is_digit).size > 0) &&
                     slice_skip(&rest, is_old ? "/" : ".") && is_digit(slice_at(rest, 0)) &&
                     doi_prefix_size(number) == 0;
    return slice_head(number, is_number ? number.size : 0);
}

static Slice take_argument(Slice *text) {
    Slice rest = slice_head(*text, LONGEST_IDENTIFIER);
    slice_take_while(&rest, is_space);
    if (slice_at(rest, 0) != '{') {
        return slice_head(rest, 0);
    }
    Slice inside = tex_unwrap(tex_take_group(&rest));
    *text = slice_between(rest.data, slice_end(*text));
    return inside;
}

static bool is_link(Slice text) {
    return slice_starts_folded(text, "http://") || slice_starts_folded(text, "https://") ||
           slice_starts_folded(text, "ftp://");
}

// Takes a command's argument only if that is the identifier and nothing else.
static void read_command(Slice *text, Cuts *cuts) {
    Slice name = tex_take_command(text);
    Slice rest = *text;
    if (word_is_listed(name, "doi showdoi doiurl doilink")) {
        Slice doi = take_argument(&rest);
        if (doi.size > 0 && is_written_out(doi)) {
            add_once(cuts, "doi", doi);
            *text = rest;
        }
    } else if (word_is_listed(name, "url href burl")) {
        Slice link = take_argument(&rest);
        if (is_link(link)) {
            add_link(cuts, link);
            *text = rest;
        }
    } else if (word_is_listed(name, "arxiv showeprint")) {
        *text = slice_between(name.data, slice_end(*text));
    }
}

static void read_word(Slice *text, Cuts *cuts) {
    Slice start = *text;
    bool is_doi = doi_prefix_size(start) >= strlen("10.1000/");
    if (is_link(start) || is_doi) {
        Slice word = leading_word(start);
        *text = slice_from(start, word.size);
        // Where a command or a break follows, the rest of it may too.
        if (slice_starts(*text, "\\allowbreak") || slice_starts(*text, "\\-") ||
            slice_starts(*text, "\\discretionary") || slice_starts(*text, "\\linebreak")) {
            return;
        }
        if (is_doi) {
            add_once(cuts, "doi", word);
        } else {
            add_link(cuts, word);
        }
        return;
    }
    Slice label = slice_take_while(text, is_alphanumeric);
    Slice rest = *text;
    slice_take_while(&rest, is_label_end);
    if (word_is_listed(label, "arxiv showeprint")) {
        slice_skip(&rest, "[arxiv]");
        slice_take_while(&rest, is_label_end);
        add_once(cuts, "arxiv", leading_arxiv_number(rest));
    } else if (slice_is(label, "PMID")) {
        add_once(cuts, "pmid", slice_take_while(&rest, is_digit));
    } else if (slice_is_folded(label, "isbn")) {
        Slice number = slice_take_while(&rest, is_in_isbn);
        add_once(cuts, "isbn", slice_head(number, number.size >= 10 ? number.size : 0));
    }
}

void find_identifiers(Slice text, Cuts *cuts) {
    while (text.size > 0 && cuts->count < MOST_IDENTIFIERS) {
        if (text.data[0] == '\\') {
            read_command(&text, cuts);
        } else if (is_alphanumeric(text.data[0])) {
            read_word(&text, cuts);
        } else {
            text = slice_from(text, 1);
        }
    }
}
