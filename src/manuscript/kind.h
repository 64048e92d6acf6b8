// The kinds of file that a manuscript is made of.
#pragma once

#include "base/slice.h"

typedef enum {
    TEXT_UNKNOWN,
    TEXT_LATEX,
    TEXT_LATEX_PACKAGE,
    TEXT_AUX, // what LaTeX writes for BibTeX
    TEXT_BCF, // and for biber
    TEXT_MARKDOWN,
    TEXT_QUARTO,
    TEXT_R_MARKDOWN,
    TEXT_NOTEBOOK,
    TEXT_QUARTO_PROJECT,
    TEXT_BOOKDOWN_PROJECT,
    TEXT_SETTINGS,
    TEXT_TYPST,
    TEXT_TYPST_DATA,
} TextKind;

TextKind text_kind_by_name(const char *path);

// For a file whose name says nothing.
TextKind text_kind_by_content(Slice text);

// Whether a file of this name is one that an author writes, and may have checked as a manuscript.
bool is_named_as_manuscript(const char *path);

// Whether, by its name and first bytes, it is worth reading in case it is a manuscript's main file.
bool may_be_main_file(const char *path, Slice head);
