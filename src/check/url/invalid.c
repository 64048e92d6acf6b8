#include "check/url/invalid.h"

#include "base/nearest.h"
#include "check/doi/form.h"
#include "value/doi.h"
#include "value/spelling.h"
#include "value/word.h"

static bool is_scheme_end(char c) {
    return c == ':' || c == '/' || c == ';' || c == '\\' || c == ' ';
}

static bool is_not_space(char c) {
    return !is_space(c);
}

static bool is_host_byte(char c) {
    return c != '/' && c != '?' && c != '#' && c != ',';
}

static bool skip_web_scheme(Slice *text) {
    return slice_skip(text, "https://") || slice_skip(text, "http://") ||
           slice_skip(text, "ftp://");
}

// Mends `part` of the link, if `right` is not NULL.
static bool report_url(const Context *context, const Field *field, Slice url, const char *fault,
                       Slice part, const char *right) {
    Finding *finding = report_value(context, RULE_URL_INVALID, field, url, "URL %s %s",
                                    quoted(context, url), fault);
    if (right) {
        fix_value(context, finding, FIX_UNSAFE, "Mend the start of the URL", field, part,
                  slice_of(right));
    }
    return true;
}

// What the start of a link, such as "htps://" or "http//", was meant to be; or NULL.
static const char *intended_scheme(Slice *text) {
    Slice word = slice_take_while(text, is_letter);
    Slice marks = slice_take_while(text, is_scheme_end);
    if (slice_trim(marks).size == 0) {
        return NULL;
    }
    if (word.size == 0) {
        return slice_starts(marks, ":/") ? "https://" : NULL;
    }
    if (slice_is_folded(word, "ftp") && slice_find_byte(marks, ':') != NOT_FOUND) {
        return "ftp://";
    }
    // "html/moss.htm" is a path, so a word that is only like a scheme needs a scheme's marks.
    bool is_marked = marks.size > 1 || marks.data[0] == ':';
    if (word_is_listed(word, "http htp") || (is_marked && to_lower(slice_last(word)) != 's' &&
                                             edit_distance(word, SLICE("http"), 1) <= 1)) {
        return "http://";
    }
    return word_is_listed(word, "https httphttp httphttps httpshttps") ||
                   (is_marked && edit_distance(word, SLICE("https"), 1) <= 1)
               ? "https://"
               : NULL;
}

static bool check_other_scheme(const Context *context, const Field *field, Slice url) {
    Slice rest = url;
    const char *right = intended_scheme(&rest);
    if (right) {
        const char *fault = arena_format(&context->batch->arena, "should start with %s", right);
        return report_url(context, field, url, fault, slice_between(url.data, rest.data),
                          rest.size > 0 ? right : NULL);
    }
    if (slice_starts(url, "chrome-extension://") || slice_starts(url, "moz-extension://")) {
        size_t link = slice_find(url, "/http");
        return report_url(context, field, url, "opens only in one browser's extension",
                          slice_head(url, link + 1), link == NOT_FOUND ? NULL : "");
    }
    // Reference managers have schemes of their own, and a path to a file may have spaces.
    bool is_elsewhere = slice_find(url, "://") != NOT_FOUND && slice_find(url, "http") == NOT_FOUND;
    bool is_file = slice_starts(url, "file:") ||
                   (slice_ends_folded(url, ".pdf") && !slice_starts(url, "www."));
    return (classify_bytes(url) & HAS_SPACE) && !is_elsewhere && !is_file &&
           !slice_starts(url, "\\href{") &&
           report_url(context, field, url, "has white space inside", url, NULL);
}

static bool check_doi_link(const Context *context, const Field *field, Slice url) {
    WrittenDoi doi = doi_split(url);
    if (doi.form != DOI_LINK) {
        return false;
    }
    Slice front = slice_from(doi.front, slice_find(doi.front, "doi.org/") + strlen("doi.org/"));
    if (slice_find(front, "doi.org/") != NOT_FOUND) {
        return report_url(context, field, url, "has its resolver twice", doi.front,
                          "https://doi.org/");
    }
    // The resolver also serves handles, shortDOIs and pages of its own.
    if (slice_starts(doi.name, "10.") && doi_syntax(doi.name) == DOI_NO_SUFFIX &&
        !(field->classes & HAS_BACKSLASH)) {
        return check_doi_text(context, field, url, true);
    }
    check_resolver(context, field, doi.front);
    return false;
}

// A link may hold another after "=", "/" or the like, as an archive's or a proxy's does. Mendeley
// joins two with nothing or with an escaped line break.
static bool runs_into_link(Slice rest) {
    size_t at = slice_find(rest, "http");
    Slice next = slice_from(rest, at);
    Slice before = slice_head(rest, at);
    return at != NOT_FOUND && skip_web_scheme(&next) &&
           (is_alphanumeric(slice_last(before)) || slice_last(before) == ',') &&
           (slice_at(before, before.size - 3) != '%' || slice_ends_folded(before, "%0A"));
}

static bool check_link(const Context *context, const Field *field, Slice url) {
    Slice rest = url;
    if (!skip_web_scheme(&rest)) {
        return check_other_scheme(context, field, url);
    }
    Slice scheme = slice_between(url.data, rest.data);
    Slice again = rest;
    if (skip_web_scheme(&again)) {
        return report_url(context, field, url, "has its scheme twice", scheme, "");
    }
    if ((field->classes & HAS_SPACE) && !slice_all(url, is_not_space)) {
        return report_url(context, field, url,
                          slice_find(rest, "://") == NOT_FOUND
                              ? "has white space inside; write a space as %20"
                              : "is more than one address",
                          url, NULL);
    }
    if (runs_into_link(rest)) {
        return report_url(context, field, url, "is more than one address", url, NULL);
    }
    Slice host = slice_take_while(&rest, is_host_byte);
    if (host.size == 0 || host.data[0] == '.' || host.data[0] == ':') {
        return report_url(context, field, url, "has no host name", url, NULL);
    }
    if (host.size <= strlen("https:") && word_is_listed(host, "http https http: https:")) {
        return report_url(context, field, url, "has its scheme twice", url, NULL);
    }
    if (slice_at(rest, 0) == ',' && rest.size > 1 && slice_find(rest, "://") == NOT_FOUND) {
        return report_url(context, field, url, "has a comma in its host name", url, NULL);
    }
    if (rest.size <= 1 && to_lower(host.data[0]) == 'd' &&
        word_is_listed(host, "doi.org dx.doi.org")) {
        return report_url(context, field, url, "has no DOI after the resolver", url, NULL);
    }
    return slice_ends_folded(host, "doi.org") && check_doi_link(context, field, url);
}

// Moves one link out of a list. Some BibTeX styles also read a list, if semicolons part it.
static Slice take_link(Slice *list, bool is_list) {
    for (size_t i = 1; i < list->size; i++) {
        Slice next = slice_from(*list, i);
        if (!is_space(list->data[i - 1]) || is_space(list->data[i])) {
            continue;
        }
        Slice link = slice_trim(slice_head(*list, i));
        if ((is_list || slice_last(link) == ';') &&
            slice_find(slice_head(next, sizeof "internal-pdf://"), "://") != NOT_FOUND) {
            *list = next;
            link.size -= slice_last(link) == ';';
            return link;
        }
    }
    Slice link = *list;
    list->size = 0;
    return link;
}

bool check_url(const Context *context, const Field *field) {
    Slice list = without_wrapping(field->value);
    if (!(field->classes & HAS_SPACE) || field_has(field, TRAIT_VERBATIM)) {
        return check_link(context, field, list);
    }
    // Where each link has a line of its own, only a semicolon parts two on one line.
    bool is_list = field_has(field, TRAIT_LIST) && !field_has(field, TRAIT_CONTINUES);
    bool is_faulty = false;
    while (list.size > 0) {
        is_faulty |= check_link(context, field, take_link(&list, is_list));
    }
    return is_faulty;
}

const Check CHECK_URL = {
    .rules = RULE_LIST(RULE_URL_INVALID, DOI_FORM_RULES),
    .roles = ROLES_INIT(ROLE_URL),
    .check_field = check_url,
};
