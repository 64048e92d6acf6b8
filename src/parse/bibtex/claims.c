// Telling a BibTeX file from the many others that hold an @.
#include "parse/bibtex/reader.h"

// How much may stand above the first entry of a file met in a folder, comments aside: the three
// lines that Scopus or an old JabRef writes there.
enum { MOST_HEADER_LINES = 3 };

static bool has_ending(Slice path, const char *const *endings, size_t count) {
    path.size -= slice_ends_folded(path, ".gz") ? strlen(".gz") : 0;
    for (size_t i = 0; i < count; i++) {
        if (slice_ends_folded(path, endings[i])) {
            return true;
        }
    }
    return false;
}

static bool is_key_byte(char c) {
    return c != ',' && c != '{' && c != '}' && c != '=' && !is_line_end(c);
}

static bool is_name_byte(char c) {
    return is_alphanumeric(c) || (c != '\0' && strchr("-_:.+/", c));
}

static bool skip_token(Slice *text, const char *token) {
    slice_take_while(text, is_space);
    return slice_skip(text, token);
}

static bool starts_with_field(Slice text) {
    slice_take_while(&text, is_space);
    return slice_take_while(&text, is_name_byte).size > 0 && skip_token(&text, "=");
}

// "@type{key, name =", "@string{name =" or "@preamble{". A decorator in Python or Java and an
// at-rule in CSS are told apart by their parenthesis or by the lack of a field.
static bool starts_entry(Slice text, Trust trust) {
    if (!skip_token(&text, "@")) {
        return false;
    }
    slice_take_while(&text, is_space);
    Slice type = slice_take_while(&text, is_letter);
    bool braced = skip_token(&text, "{");
    if (type.size == 0 || (!braced && !skip_token(&text, "("))) {
        return false;
    }
    bool is_known = format_type(format_named(SLICE("bibtex")), type) != NULL;
    if (slice_is_folded(type, "string")) {
        return starts_with_field(text);
    }
    if (slice_is_folded(type, "preamble") || slice_is_folded(type, "comment")) {
        return braced;
    }
    if (trust == NAMED_BY_USER && is_known) {
        return true;
    }
    slice_take_while(&text, is_space);
    slice_take_while(&text, is_key_byte);
    return (braced || is_known) && skip_token(&text, ",") && starts_with_field(text);
}

// JSON and XML may quote BibTeX, and so may the tagged formats, whose first line gives them away.
static bool starts_as_other_format(Slice head) {
    static const char *const STARTS[] = {"{", "[", "<", "%0 ", "TY  -", "PMID-", "=LDR"};
    head = slice_trim(head);
    for (size_t i = 0; i < COUNT(STARTS); i++) {
        if (slice_starts(head, STARTS[i])) {
            return true;
        }
    }
    return false;
}

// A heading, a code fence, a TeX command or a line of a program: no exporter writes these.
static bool is_markup(Slice line) {
    return strchr("#`~\\/\"'", line.data[0]) || strchr("{;=:", slice_last(line));
}

bool bibtex_claims(Slice head, const char *path, Trust trust) {
    static const char *const OWN[] = {".bib", ".bibtex"};
    static const char *const QUOTING[] = {".md", ".rst", ".tex", ".bst", ".org", ".py", ".html"};
    if (starts_as_other_format(head)) {
        return false;
    }
    if (has_ending(slice_of(path), OWN, COUNT(OWN))) {
        return true;
    }
    if (trust == MET_IN_FOLDER && has_ending(slice_of(path), QUOTING, COUNT(QUOTING))) {
        return false;
    }
    for (size_t header_lines = 0; head.size > 0;) {
        slice_take_while(&head, is_space);
        if (starts_entry(head, trust)) {
            return true;
        }
        Slice line = slice_trim(slice_take_line(&head));
        if (trust == MET_IN_FOLDER && line.size > 0 && line.data[0] != '%' &&
            (is_markup(line) || ++header_lines > MOST_HEADER_LINES)) {
            return false;
        }
    }
    return false;
}
