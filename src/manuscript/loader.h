// What the steps of loading a manuscript share: load.c reads and scans its files, follow.c finds
// the files that they name, and bibliographies.c settles where its entries are.
#pragma once

#include "manuscript/manuscript.h"
#include "manuscript/tex_path.h"

typedef struct {
    Mention mention;
    const char *import_folder;
    bool lacks_ending;
} NamedBibliography;

typedef struct {
    Manuscript *manuscript;
    Scan scan;
    Disk disk;
    const char *encoding;
    const char *working_folder; // that paths are given from; NULL to give them in full
    const char *main_folder;
    const char *import_folder;  // of the \import that is being read, or NULL
    const char *project_folder; // of _quarto.yml, or NULL
    Strings more_folders;
    ManuscriptPart *part; // that is being scanned
    size_t depth;
    bool skips_chapters; // the settings are those of a book that this document is not part of

    TexPath tex_paths[TEX_PATH_KINDS];
    LIST(NamedBibliography) bibliographies;
    Table written; // the Mention of each file that the document writes, by its name
    Table places;  // of mentions, by the address of their text
} Loader;

// load.c
void load_part(Loader *loader, const char *path, TextKind kind, Certainty certainty);
NamedFile loader_name(Loader *loader, const char *path);
ManuscriptPart *loader_part_of(const Loader *loader, Slice text); // NULL if it is in none
void loader_add_gap(Loader *loader, GapKind kind, const Mention *mention, Slice name);

// bibliographies.c
void follow_bibliographies(Loader *loader); // once all is scanned, since it may write them later
void add_inner_bibliography(Loader *loader, Slice text);

// follow.c. A file that is not found is NULL.
bool loader_is_latex(const Loader *loader);
const char *find_file(Loader *loader, const Mention *mention, const char *name, const char *ending);
const char *find_in_tex_path(Loader *loader, TexPathKind kind, const char *name,
                             const char *ending);
Slice with_ending(Loader *loader, Slice name, const char *ending);
void note_written(Loader *loader, const Mention *mention);
Mention *written_as(const Loader *loader, Slice name);
void follow_include(Loader *loader, const Mention *mention);
void follow_chapters(Loader *loader, const char *folder, size_t depth);
void follow_project(Loader *loader); // the settings that a Quarto document inherits
void follow_book(Loader *loader);    // the chapters of a bookdown book that lists none
