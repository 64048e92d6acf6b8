// What the two halves of loading a manuscript share: load.c reads and scans its files, and
// follow.c finds the files that they name.
#pragma once

#include "manuscript/manuscript.h"
#include "manuscript/places.h"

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

    LIST(Mention) possible_bibliographies; // used only if there is no certain one
    Table written;                         // the names of the files that the document writes
    Table places;                          // of mentions, by the address of their text
} Loader;

// load.c
void load_part(Loader *loader, const char *path, TextKind kind, Certainty certainty);
NamedFile loader_name(Loader *loader, const char *path);
ManuscriptPart *loader_part_of(const Loader *loader, Slice text); // NULL if it is in none
void loader_add_gap(Loader *loader, GapKind kind, const Mention *mention, Slice name);

// follow.c
void follow_include(Loader *loader, const Mention *mention);
void follow_chapters(Loader *loader, const char *folder, size_t depth);
void follow_bibliography(Loader *loader, const Mention *mention);
void follow_printed_references(Loader *loader); // in place of bibliographies that are all absent
void follow_project(Loader *loader);            // the settings that a Quarto document inherits
void follow_book(Loader *loader);               // the chapters of a bookdown book that lists none
