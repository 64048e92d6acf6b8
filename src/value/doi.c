#include "value/doi.h"

#include "base/scan.h"
#include "value/spelling.h"
#include "value/word.h"

enum { SHORTEST_PREFIX = sizeof "10.1000/" - 1 };

static bool is_registrant_byte(char c) {
    return is_digit(c) || c == '.';
}

static bool is_host_byte(char c) {
    return is_alphanumeric(c) || c == '.' || c == '-' || c == ':';
}

static bool is_label_end(char c) {
    return c == ':' || is_space(c);
}

// The size of a leading "10.5555", or 0.
static size_t registrant_end(Slice text) {
    if (!slice_skip(&text, "10.")) {
        return 0;
    }
    Slice code = slice_take_while(&text, is_registrant_byte);
    return is_digit(slice_at(code, 0)) && is_digit(slice_last(code)) ? code.size + 3 : 0;
}

size_t doi_prefix_size(Slice text) {
    size_t end = registrant_end(text);
    return end > 0 && slice_at(text, end) == '/' ? end + 1 : 0;
}

// Takes one resolver or label off the front.
static DoiForm skip_front(Slice *text) {
    Slice rest = *text;
    bool has_scheme = slice_skip(&rest, "https://") || slice_skip(&rest, "http://");
    Slice host = slice_take_while(&rest, is_host_byte);
    if (slice_skip(&rest, "/")) {
        bool is_official = slice_is_folded(host, "doi.org") ||
                           slice_is_folded(host, "dx.doi.org") ||
                           slice_is_folded(host, "www.doi.org");
        if (is_official || (has_scheme && doi_prefix_size(rest) >= SHORTEST_PREFIX)) {
            *text = rest;
            return is_official ? DOI_LINK : DOI_OTHER_LINK;
        }
    }
    rest = *text;
    if (slice_skip(&rest, "info:doi/") || slice_skip(&rest, "urn:doi:") ||
        (slice_skip(&rest, "doi") &&
         (slice_take_while(&rest, is_label_end).size > 0 || doi_prefix_size(rest) > 0))) {
        *text = rest;
        return DOI_LABELLED;
    }
    return DOI_BARE;
}

WrittenDoi doi_split(Slice text) {
    enum { MOST_FRONTS = 8 };
    WrittenDoi doi = {.name = text};
    for (int i = 0; i < MOST_FRONTS && is_letter(slice_at(doi.name, 0)); i++) {
        DoiForm form = skip_front(&doi.name);
        if (form == DOI_BARE) {
            break;
        }
        doi.form = form > doi.form ? form : doi.form;
        slice_take_while(&doi.name, is_space);
    }
    doi.front = slice_head(text, text.size - doi.name.size);
    return doi;
}

// The size of what a publisher's site adds to a DOI in the address of an article's page, or 0.
// bioRxiv's pages have a version after the DOI: 10.1101/2020.01.30.927871v2.
static size_t version_size(Slice name) {
    bool has_version = slice_starts(name, "10.1101/") && is_digit(slice_last(name)) &&
                       slice_at(name, name.size - 2) == 'v' &&
                       is_digit(slice_at(name, name.size - 3));
    return has_version ? strlen("v2") : 0;
}

static size_t ending_size(Slice name) {
    static const char *const ENDINGS[] = {".full.pdf", ".full", ".abstract"};
    for (size_t i = 0; is_letter(slice_last(name)) && i < COUNT(ENDINGS); i++) {
        if (slice_ends_folded(name, ENDINGS[i])) {
            size_t size = strlen(ENDINGS[i]);
            return size + version_size(slice_head(name, name.size - size));
        }
    }
    return version_size(name);
}

static bool names_page(Slice step) {
    return is_letter(slice_at(step, 0)) && is_letter(slice_last(step)) && step.size >= 3 &&
           word_is_listed(step, "abstract asset attachment bibtex cite cover endnote epdf epub "
                                "figures format full fulltext fulltext.html fulltext.pdf html "
                                "mediaobjects meta metrics pdf references refworks suppl_file "
                                "suppinfo summary tables xml");
}

// The size of what the address of a publisher's page has added to the DOI. Reference managers take
// it along, often in capitals: /FIGURES/3.
static size_t page_name_size(Slice name) {
    Slice rest = slice_from(name, doi_prefix_size(name));
    while (slice_split(&rest, '/'), rest.size > 0) {
        if (names_page(slice_head(rest, slice_find_byte(rest, '/')))) {
            return rest.size + 1;
        }
    }
    return ending_size(name);
}

// Scopus writes a hyphen for the underscore between the ISBN and the number of a chapter of
// Springer's: 10.1007/978-3-642-35852-4_3.
enum { SPRINGER_BOOK_SIZE = sizeof "10.1007/978-3-642-35852-4" - 1 };

static bool has_lost_underscore(Slice name) {
    return slice_at(name, SPRINGER_BOOK_SIZE) == '-' && slice_starts(name, "10.1007/978-") &&
           name.data[SPRINGER_BOOK_SIZE - 2] == '-' &&
           slice_all(slice_from(name, SPRINGER_BOOK_SIZE + 1), is_digit);
}

bool doi_is_plain(Slice text) {
    size_t prefix = doi_prefix_size(text);
    if (prefix < SHORTEST_PREFIX || prefix == text.size || slice_last(text) == '.' ||
        has_lost_underscore(text)) {
        return false;
    }
    // A further slash could be that of a second prefix.
    Slice suffix = slice_from(text, prefix);
    return scan_is_name(text.data, slice_end(text)) &&
           (slice_find_byte(suffix, '/') == NOT_FOUND
                ? ending_size(text) == 0
                : slice_find(suffix, "10.") == NOT_FOUND && page_name_size(text) == 0);
}

void doi_append_name(WrittenDoi doi, bool is_tex, Buffer *out) {
    Buffer plain = {0};
    Slice name = doi.name;
    if (is_tex) {
        append_without_tex(name, &plain);
        name = buffer_slice(&plain);
    }
    if (doi.form >= DOI_LINK) {
        append_percent_decoded(name, out);
    } else {
        buffer_add(out, name);
    }
    buffer_free(&plain);
}

// Whether another DOI starts inside the suffix, after something that parts it from the first.
static bool holds_second_doi(Slice name, size_t prefix) {
    for (size_t i = prefix + 1; i < name.size; i++) {
        if (name.data[i] != '1') {
            continue;
        }
        Slice before = slice_head(name, i);
        char last = slice_last(before);
        bool is_parted =
            is_space(last) || last == ',' || last == ';' || slice_ends_folded(before, "doi.org/") ||
            slice_ends_folded(before, "doi:") || slice_equals(before, slice_from(name, i));
        if (is_parted && doi_prefix_size(slice_from(name, i)) >= SHORTEST_PREFIX) {
            return true;
        }
    }
    return false;
}

static bool is_visible(char c) {
    return (unsigned char)c > ' ';
}

DoiSyntax doi_syntax(Slice name) {
    if (slice_starts(name, "10/") && slice_all(slice_from(name, 3), is_alphanumeric)) {
        return DOI_WELL_FORMED;
    }
    size_t end = registrant_end(name);
    Slice suffix = slice_from(name, end);
    if (end == 0) {
        return DOI_NO_PREFIX;
    }
    if (!(slice_skip(&suffix, "/") || slice_skip(&suffix, "%2F")) || suffix.size == 0) {
        return DOI_NO_SUFFIX;
    }
    if (holds_second_doi(name, name.size - suffix.size)) {
        return DOI_SEVERAL;
    }
    return slice_all(suffix, is_visible) ? DOI_WELL_FORMED : DOI_HAS_SPACE;
}

// The size of a leading &lt; or &gt;, however often it was escaped, or of an &amp;. Otherwise 0.
static size_t entity_size(Slice text, char *meant) {
    Slice rest = slice_from(text, 1);
    *meant = '\0';
    while (slice_skip(&rest, "amp;")) {
        *meant = '&';
    }
    if (slice_skip(&rest, "lt;") || slice_skip(&rest, "#60;") || slice_skip(&rest, "#x3c;")) {
        *meant = '<';
    } else if (slice_skip(&rest, "gt;") || slice_skip(&rest, "#62;") ||
               slice_skip(&rest, "#x3e;")) {
        *meant = '>';
    }
    return *meant ? text.size - rest.size : 0;
}

// Moves one character, or the damaged spelling of one, out of `text`.
static char take_mended(Slice *text, unsigned *doubts) {
    char meant = text->data[0];
    char entity = '\0';
    size_t size = meant == '&' ? entity_size(*text, &entity) : false_hyphen_size(*text);
    int encoded = percent_escape(*text);
    if (entity) {
        *doubts |= DOUBT_ENTITY;
        meant = entity;
    } else if (size > 0) {
        bool is_hyphen = slice_starts(*text, "\u2010") || slice_starts(*text, "\u2011");
        *doubts |= is_hyphen ? DOUBT_HYPHEN : DOUBT_DASH;
        meant = '-';
    } else if (encoded > 0 && strchr("/()<>[]:;#+", encoded)) {
        *doubts |= DOUBT_PERCENT;
        meant = (char)encoded;
        size = 3;
    }
    *text = slice_from(*text, larger(size, 1));
    return meant;
}

static bool is_stop(char c) {
    return c == '.' || c == ',' || c == ';';
}

static bool ends_with_entity(Slice name) {
    return slice_ends(name, "&gt;") || slice_ends(name, ";gt;") || slice_ends(name, "#62;") ||
           slice_ends_folded(name, "#x3e;");
}

unsigned doi_doubts(Slice name, Buffer *mended) {
    size_t prefix = doi_prefix_size(name);
    unsigned doubts = prefix > 0 && prefix < SHORTEST_PREFIX ? DOUBT_SHORT_PREFIX : 0;
    while (prefix > 0 && name.size > 2 * prefix &&
           slice_equals(slice_head(name, prefix), slice_part(name, prefix, 2 * prefix))) {
        doubts |= DOUBT_PREFIX_TWICE;
        name = slice_from(name, prefix);
    }
    while (name.size > prefix + 1 && is_stop(slice_last(name)) && !ends_with_entity(name)) {
        doubts |= DOUBT_FINAL_STOP;
        name.size--;
    }
    size_t page = page_name_size(name);
    doubts |= page > 0 ? DOUBT_PAGE_NAME : 0;
    name.size -= page;
    const char *underscore = has_lost_underscore(name) ? name.data + SPRINGER_BOOK_SIZE : NULL;
    doubts |= underscore ? DOUBT_UNDERSCORE : 0;
    ptrdiff_t round = 0;
    ptrdiff_t square = 0;
    while (name.size > 0) {
        bool is_underscore = name.data == underscore;
        char c = take_mended(&name, &doubts);
        if (is_underscore) {
            c = '_';
        }
        round += (c == '(') - (c == ')');
        square += (c == '[') - (c == ']');
        if (mended) {
            buffer_add_byte(mended, c);
        }
    }
    return doubts | (round != 0 || square != 0 ? DOUBT_BRACKET : 0);
}

static bool append_mended(WrittenDoi doi, Buffer *out) {
    Buffer name = {0};
    doi_append_name(doi, true, &name);
    bool is_doi = doi_syntax(buffer_slice(&name)) == DOI_WELL_FORMED;
    if (is_doi) {
        doi_doubts(buffer_slice(&name), out);
    }
    buffer_free(&name);
    return is_doi;
}

bool doi_comparable(Slice text, Buffer *out) {
    size_t start = out->size;
    WrittenDoi doi = doi_split(without_wrapping(text));
    if (doi_is_plain(doi.name)) {
        buffer_add(out, doi.name);
    } else if (!append_mended(doi, out)) {
        return false;
    }
    for (size_t i = start; i < out->size; i++) {
        out->data[i] = to_lower(out->data[i]);
    }
    return true;
}

Slice doi_find(Slice text) {
    for (size_t i = 0; i < text.size; i++) {
        char before = slice_at(text, i - 1);
        Slice rest = slice_from(text, i);
        if (text.data[i] != '1' || is_alphanumeric(before) || before == '.' ||
            doi_prefix_size(rest) < SHORTEST_PREFIX) {
            continue;
        }
        Slice name = slice_take_while(&rest, is_visible);
        while (!is_alphanumeric(slice_last(name))) {
            name.size--;
        }
        if (doi_prefix_size(name) > 0) {
            return name;
        }
    }
    return slice_head(text, 0);
}
