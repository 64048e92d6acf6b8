#include "engine/appearance.h"

#include "base/ascii.h"

#define BYTES(literal)                                                                             \
    { (literal), sizeof(literal) - 1 }

typedef struct {
    Slice start;       // the file's first bytes; in text, after white space and in any case
    const char *holds; // what must stand somewhere after them, or NULL
    const char *name;
} Appearance;

// In both tables the first row that fits is taken.
static const Appearance FOREIGN[] = {
    {BYTES("%PDF-"), NULL, "a PDF document"},
    {BYTES("%!PS"), NULL, "a PostScript document"},
    {BYTES("{\\rtf"), NULL, "a document in Rich Text Format; save it as plain text"},
    {BYTES("PK\3\4"), "word/", "a Word document"},
    {BYTES("PK\3\4"), "xl/", "an Excel workbook; save it as CSV UTF-8"},
    {BYTES("PK\3\4"), "opendocument", "an OpenDocument file"},
    {BYTES("PK\3\4"), "epub+zip", "an EPUB book"},
    {BYTES("PK\3\4"), NULL, "a zip archive"},
    {BYTES("\xD0\xCF\x11\xE0"), NULL, "a Word or Excel file"},
    {BYTES("BZh"), "1AY&SY", "compressed with bzip2, which takes libarchive"},
    {BYTES("\xFD\x37zXZ"), NULL, "compressed with xz, which takes libarchive"},
    {BYTES("\x28\xB5\x2F\xFD"), NULL, "compressed with zstd, which takes libarchive"},
    {BYTES("7z\xBC\xAF"), NULL, "a 7-Zip archive; unpack it"},
    {BYTES("Rar!\x1A"), NULL, "a RAR archive; unpack it"},
    {BYTES("SQLite format 3"), NULL, "an SQLite database; export its records"},
    {BYTES("\x89PNG"), NULL, "a PNG image"},
    {BYTES("\xFF\xD8\xFF"), NULL, "a JPEG image"},
    {BYTES("\x7F\x45LF"), NULL, "a program"},
    {BYTES("\0\0\0\0"), NULL, "binary data that begins with NUL bytes"},
    {BYTES("version https://git-lfs."), NULL,
     "a Git LFS pointer, not the file itself; run \"git lfs pull\""},
    {BYTES("/annex/objects/"), NULL,
     "a git-annex pointer, not the file itself; run \"git annex get\""},
};

static const Appearance TEXTS[] = {
    {BYTES("<<<<<<< "), NULL, "a merge conflict that is not resolved"},
    {BYTES("<!doctype html"), NULL, "an HTML page"},
    {BYTES("<"), "<html", "an HTML page"},
    {BYTES("<"), "<body", "an HTML page"},
    {BYTES("<"), "<h1", "an HTML page"},
    {BYTES("<"), "<pre>", "an HTML page"},
    {BYTES("HTTP/"), NULL, "a web server's reply, with its headers"},
    {BYTES("<"), NULL, "XML of another kind"},
    {BYTES("{"), "\":", "JSON of another kind"},
    {BYTES("["), "\":", "JSON of another kind"},
    {BYTES(""), "\\documentclass", "a LaTeX document"},
    {BYTES(""), "\\begin{", "LaTeX"},
    {BYTES("TY  -"), NULL, "RIS"},
    {BYTES("PMID-"), NULL, "MEDLINE"},
    {BYTES("%0 "), NULL, "EndNote tagged text"},
    {BYTES("=LDR"), NULL, "MARC as MarcEdit text"},
    {BYTES("@"), "{", "BibTeX"},
};

enum { SEARCHED_BYTES = 8192 };

static const char *first_fit(const Appearance *table, size_t count, Slice head, bool folded) {
    head = slice_head(head, SEARCHED_BYTES);
    for (const Appearance *row = table; row < table + count; row++) {
        Slice start = slice_head(head, row->start.size);
        if ((folded ? slice_equals_folded(start, row->start) : slice_equals(start, row->start)) &&
            (!row->holds || slice_find_folded(head, row->holds) != NOT_FOUND)) {
            return row->name;
        }
    }
    return NULL;
}

static bool is_wide_text(Slice head) {
    return head.size >= 4 && (head.data[0] == '\0') != (head.data[1] == '\0') &&
           (head.data[0] == '\0') == (head.data[2] == '\0') &&
           (head.data[1] == '\0') == (head.data[3] == '\0');
}

bool appears_foreign(Slice head) {
    return is_wide_text(head) || first_fit(FOREIGN, COUNT(FOREIGN), head, false);
}

const char *appearance_of(Slice head) {
    const char *foreign = first_fit(FOREIGN, COUNT(FOREIGN), head, false);
    if (foreign) {
        return foreign;
    }
    if (is_wide_text(head)) {
        return head.data[0] ? "UTF-16 with no byte-order mark; use --encoding UTF-16LE"
                            : "UTF-16 with no byte-order mark; use --encoding UTF-16BE";
    }
    if (slice_find_byte(slice_head(head, SEARCHED_BYTES), '\0') != NOT_FOUND) {
        return "binary data, with NUL bytes";
    }
    return first_fit(TEXTS, COUNT(TEXTS), slice_trim(head), true);
}

bool begins_as_bibtex(Slice text) {
    for (text = slice_trim(text); slice_starts(text, "%"); slice_take_while(&text, is_space)) {
        slice_take_line(&text);
    }
    bool has_type = slice_skip(&text, "@") && slice_take_while(&text, is_letter).size > 0;
    slice_take_while(&text, is_space);
    return has_type && slice_starts(text, "{");
}

static bool has_extension(Slice name, const char *extension) {
    return slice_ends_folded(name, extension) &&
           slice_last(slice_head(name, name.size - strlen(extension))) == '.';
}

bool is_named_as_citation_data(const char *path, const Format *format) {
    static const char *const PACKED[] = {"gz", "bz2", "xz", "zst", "zip"};
    Slice name = slice_of(path);
    for (size_t i = 0; i < COUNT(PACKED); i++) {
        name.size -= has_extension(name, PACKED[i]) ? strlen(PACKED[i]) + 1 : 0;
    }
    // Fonts end in .cff too, so here it takes the whole name.
    if (slice_ends_folded(name, "citation.cff")) {
        return !format || slice_starts(slice_of(format->name), "cff");
    }
    for (const Format *const *each = FORMATS; *each; each++) {
        const char *const *extensions =
            !format || format == *each ? format_fact(*each, "extensions") : NULL;
        for (; extensions && *extensions; extensions++) {
            if (has_extension(name, *extensions)) {
                return true;
            }
        }
    }
    return false;
}

bool is_named_as_archive(const char *path) {
    static const char *const EXTENSIONS[] = {"zip",    "tar",     "tgz",    "tbz2",   "txz",
                                             "tar.gz", "tar.bz2", "tar.xz", "tar.zst"};
    bool found = false;
    for (size_t i = 0; i < COUNT(EXTENSIONS); i++) {
        found |= has_extension(slice_of(path), EXTENSIONS[i]);
    }
    return found;
}

static bool leaves_brackets_open(Slice text) {
    size_t depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (in_string) {
            i += c == '\\';
            in_string = c != '"';
        } else {
            in_string = c == '"';
            depth += c == '{' || c == '[';
            depth -= depth > 0 && (c == '}' || c == ']');
        }
    }
    return depth > 0;
}

static bool is_name_byte(char c) {
    return !is_space(c) && c != '>' && c != '/';
}

static bool leaves_root_open(Slice text) {
    Slice rest = text;
    do {
        size_t at = slice_find_byte(rest, '<');
        rest = slice_from(rest, at == NOT_FOUND ? rest.size : at + 1);
    } while (rest.size > 0 && !is_letter(rest.data[0]));
    Slice root = slice_take_while(&rest, is_name_byte);
    size_t tag_end = slice_find_byte(rest, '>');
    if (tag_end != NOT_FOUND && slice_last(slice_head(rest, tag_end)) == '/') {
        return false;
    }
    for (size_t at = 0; (at = slice_find(rest, "</")) != NOT_FOUND;) {
        rest = slice_from(rest, at + 2);
        if (slice_equals(slice_take_while(&rest, is_name_byte), root)) {
            return false;
        }
    }
    return true;
}

static bool holds_any(Slice text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (slice_find_folded(slice_head(text, SEARCHED_BYTES), words[i]) != NOT_FOUND) {
            return true;
        }
    }
    return false;
}

// These words prove less than a format's signature does, but come sooner.
bool is_cut_off_citation_data(Slice text) {
    static const char *const IN_JSON[] = {
        "\"doi\"",          "\"dois\"",      "doi.org/10.",        "datacite",
        "\"message-type\"", "\"creators\"",  "\"date-parts\"",     "\"container-title\"",
        "\"citation-key\"", "\"subfields\"", "\"leader\"",         "\"id\":\"10.",
        "\"id\": \"10.",    "zotero.org/",   "\"article-journal\""};
    static const char *const IN_XML[] = {"loc.gov/MARC21",
                                         "datacite.org/schema",
                                         "crossref.org/",
                                         "<OAI-PMH",
                                         "//NLM//DTD",
                                         "<PubmedArticle",
                                         "<records><record",
                                         "<leader>",
                                         "<searchRetrieveResponse"};
    text = slice_trim(text);
    char first = slice_at(text, 0);
    if (first == '{' || first == '[') {
        return holds_any(text, IN_JSON, COUNT(IN_JSON)) && leaves_brackets_open(text);
    }
    return first == '<' &&
           slice_find_folded(slice_head(text, SEARCHED_BYTES), "<html") == NOT_FOUND &&
           holds_any(text, IN_XML, COUNT(IN_XML)) && leaves_root_open(text);
}
