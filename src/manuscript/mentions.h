// What a scanner tells of a document's text: the keys that it cites or defines, and the files that
// it names. The caller owns a Scan, which lasts for one manuscript and all that this includes.
#pragma once

#include "base/arena.h"

typedef enum {
    MENTION_CITATION,
    MENTION_ENTRY,        // a key of a reference that the document itself holds
    MENTION_LABEL,        // a name that is referred to as a key is, such as a figure's
    MENTION_WORD,         // text of which a package may make a label
    MENTION_INCLUDE,      // the text of another file stands here
    MENTION_CHAPTERS,     // a folder whose R Markdown files, at any depth, are included
    MENTION_PACKAGE,      // another file lends its definitions
    MENTION_SETTINGS,     // a YAML file of settings for the document
    MENTION_DATA,         // a file whose words a package may make labels of
    MENTION_BIBLIOGRAPHY, // a file of entries
    MENTION_NO_ENDING,    // the one just before lacks the ".bib" that biber needs
    MENTION_FOLDER,       // a further place to look for files in
    MENTION_FAULT,        // the text cannot be read on from here, for the reason in `name`
    MENTION_MADE,         // a file that the document's code may make
    MENTION_WRITTEN,      // a file that it writes unless that is there, and its text
    MENTION_OVERWRITTEN,  // the same, even if it is there
    MENTION_REFERENCES,   // YAML that holds entries
} MentionKind;

// Whether the text that holds a mention is printed.
typedef enum {
    CERTAIN,
    CONDITIONAL, // in some versions: a key must have an entry, but a file may be absent
    DOUBTFUL,    // perhaps never, or it may be no citation at all: nothing is required of it
} Certainty;

typedef struct {
    MentionKind kind;
    Certainty certainty;
    Slice text;   // where it is written: a slice of some text that was scanned
    Slice name;   // the key or path that this stands for; empty if only running the document tells
    Slice folder; // that the file, and those it includes, are in
} Mention;

// What holds for the whole document.
typedef struct {
    bool cites_all;
    bool is_document; // it has a \documentclass of its own
    bool uses_biblatex;
    bool is_book;          // its chapters are one document
    bool lists_chapters;   // so that a book is not all the files of its folder
    bool makes_labels;     // by code, so that not all of them can be seen
    bool has_outside_keys; // it cites entries of another document
    size_t lists;          // of references, each from its own files
} Signs;

typedef struct Scan {
    Arena *arena; // for names, which last as long as it does
    void *user;
    // Called in the document's order. It may scan another file before it returns.
    void (*take)(void *user, const Mention *mention);
    Slice job_name; // the main file's, without folder or ending
    bool is_quarto; // where @fig-map is a cross-reference
    Signs signs;

    size_t effort_left; // in bytes that may yet be looked at again
    bool is_exhausted;
    struct LatexState *latex;
} Scan;

static inline void scan_mention(Scan *scan, MentionKind kind, Certainty certainty, Slice text) {
    scan->take(scan->user, &(Mention){kind, certainty, text, text, {0}});
}

// Accounts for text that is searched or expanded and then read again, so that no document takes
// long. Once this returns false, the scanners stop.
static inline bool scan_spend(Scan *scan, size_t bytes) {
    scan->is_exhausted |= bytes > scan->effort_left;
    scan->effort_left -= scan->is_exhausted ? 0 : bytes;
    return !scan->is_exhausted;
}

// Moves all up to the end of `closer` out of `text`. If there is none, it leaves the text as it is.
static inline bool scan_skip_past(Scan *scan, Slice *text, const char *closer) {
    size_t at = slice_find(*text, closer);
    if (at == NOT_FOUND) {
        scan_spend(scan, text->size);
        return false;
    }
    *text = slice_from(*text, at + strlen(closer));
    return true;
}

static inline Certainty less_certain(Certainty a, Certainty b) {
    return a > b ? a : b;
}

// The scanners. Each text lasts as long as the scan.
void scan_latex(Scan *scan, Slice text, Certainty certainty); // an .aux or .bbl file is TeX too
void scan_latex_package(Scan *scan, Slice text);
void scan_bcf(Scan *scan, Slice text);
void scan_markdown(Scan *scan, Slice text, Certainty certainty);
void scan_settings(Scan *scan, Slice yaml); // front matter, _quarto.yml or _bookdown.yml
void scan_code(Scan *scan, Slice code);     // of which some may be printed as Markdown
void scan_typst(Scan *scan, Slice text, Certainty certainty);
void scan_typst_data(Scan *scan, Slice text);

// Releases what the TeX scanner remembers from one file to the next.
void scan_end(Scan *scan);
