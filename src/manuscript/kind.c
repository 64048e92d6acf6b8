#include "manuscript/kind.h"

#include "base/path.h"
#include "value/word.h"

static const struct {
    const char *endings;
    TextKind kind;
} ENDINGS[] = {
    {"tex ltx latex rnw rtex", TEXT_LATEX},
    {"sty cls", TEXT_LATEX_PACKAGE},
    {"aux", TEXT_AUX},
    {"bcf", TEXT_BCF},
    {"md markdown mdown mkd pandoc", TEXT_MARKDOWN},
    {"qmd", TEXT_QUARTO},
    {"rmd rmarkdown", TEXT_R_MARKDOWN},
    {"ipynb", TEXT_NOTEBOOK},
    {"typ", TEXT_TYPST},
};

TextKind text_kind_by_name(const char *path) {
    Slice name = file_name_of(path);
    if (word_is_listed(name, "_quarto.yml _quarto.yaml")) {
        return TEXT_QUARTO_PROJECT;
    }
    if (word_is_listed(name, "_bookdown.yml _bookdown.yaml")) {
        return TEXT_BOOKDOWN_PROJECT;
    }
    const char *dot = strrchr(name.data, '.');
    for (size_t i = 0; dot && i < COUNT(ENDINGS); i++) {
        if (word_is_listed(slice_of(dot + 1), ENDINGS[i].endings)) {
            return ENDINGS[i].kind;
        }
    }
    return TEXT_UNKNOWN;
}

static bool holds(Slice text, const char *mark) {
    return slice_find_folded(text, mark) != NOT_FOUND;
}

static bool starts_with_metadata(Slice text) {
    return slice_is(slice_trim(slice_take_line(&text)), "---");
}

// A command with "cite" in its name, or one that leads to other files.
static bool has_latex_command(Slice text) {
    for (size_t at = 0; (at = slice_find_byte(text, '\\')) != NOT_FOUND;) {
        text = slice_from(text, at + 1);
        Slice name = slice_take_while(&text, is_letter);
        if (holds(name, "cite") ||
            word_is_listed(name, "citation abx relax documentclass input include bibitem")) {
            return true;
        }
    }
    return false;
}

TextKind text_kind_by_content(Slice text) {
    if (slice_find_byte(text, '\0') != NOT_FOUND) {
        return TEXT_UNKNOWN;
    }
    if (slice_starts(text, "<?xml") || slice_starts(text, "<bcf:")) {
        return holds(text, "<bcf:") ? TEXT_BCF : TEXT_UNKNOWN;
    }
    if (starts_with_metadata(text)) {
        return TEXT_MARKDOWN;
    }
    if (holds(text, "#bibliography(")) {
        return TEXT_TYPST;
    }
    if (has_latex_command(text)) {
        return TEXT_LATEX;
    }
    return holds(text, "[@") ? TEXT_MARKDOWN : TEXT_UNKNOWN;
}

bool is_named_as_manuscript(const char *path) {
    TextKind kind = text_kind_by_name(path);
    return kind != TEXT_UNKNOWN && kind != TEXT_LATEX_PACKAGE && kind != TEXT_AUX &&
           kind != TEXT_BCF && kind != TEXT_NOTEBOOK;
}

bool may_be_main_file(const char *path, Slice head) {
    switch (text_kind_by_name(path)) {
    case TEXT_LATEX:
        return holds(head, "\\documentclass");
    case TEXT_MARKDOWN:
    case TEXT_QUARTO:
    case TEXT_R_MARKDOWN:
        return starts_with_metadata(head) && holds(head, "bibliography");
    default:
        return is_named_as_manuscript(path);
    }
}
