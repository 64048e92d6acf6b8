// One document with all that it includes: its files, what it cites, and its bibliographies.
// The caller owns a Manuscript, which owns all that it points to. Once loaded, it does not change.
#pragma once

#include "input/memory_files.h"
#include "manuscript/kind.h"
#include "manuscript/mentions.h"
#include "model/batch.h"
#include "model/consumer.h"

typedef struct {
    const char *path; // as findings give it
    const char *absolute;
} NamedFile;

typedef struct {
    NamedFile file;
    TextKind kind;
    Batch source;          // holds only its text
    bool has_items;        // of a thebibliography environment
    LIST(Slice) inner;     // bibliographies in its text, in order: BibTeX in LaTeX, else CSL YAML
    size_t first_citation; // its own are all in this stretch of the manuscript's
    size_t end_of_citations;
} ManuscriptPart;

typedef struct {
    Slice key;
    const ManuscriptPart *part;
    Span span;
    bool is_doubtful; // no entry need have the key
    bool is_literal;  // the span holds the key, and not a macro that makes it
} Citation;

typedef enum {
    GAP_INCLUDE,      // the file is not there
    GAP_BIBLIOGRAPHY, // the same; or if `name` is empty, only running the document tells the name
    GAP_ENDING,       // the bibliography is read, but biber will not find it by this name
    GAP_SYNTAX,       // `name` says what is wrong
} GapKind;

// A place from which something could not be read.
typedef struct {
    GapKind kind;
    const ManuscriptPart *part;
    Span span;
    Slice name;
} Gap;

typedef struct Manuscript {
    LIST(ManuscriptPart *) parts; // the main file first
    LIST(NamedFile) bibliographies;
    LIST(NamedFile) system_bibliographies; // they come with TeX, and are not the user's to mend
    LIST(Citation *) citations;            // in the order of the printed text
    LIST(Gap) gaps;
    LIST(Slice) own_keys; // of the references that it holds itself
    const Consumer *consumer;
    Signs signs;
    size_t unfollowed;       // includes that are not there, or whose names only running it tells
    size_t unseen;           // bibliographies that TeX or its own code supplies, and are not here
    bool lacks_macros;       // some are defined where they are not seen, or not in time
    bool has_inner_entries;  // in filecontents or metadata
    bool has_unread_entries; // of those, and only their keys are read
    const char *failure;     // why the part `failed` cannot be read, or NULL
    const ManuscriptPart *failed;

    Table files;  // parts and bibliographies, by resolved path
    Table labels; // and own keys
    Table words;
    Arena arena;
} Manuscript;

// `memory` and `encoding` may be NULL. A kind of file that is not known is a failure.
Manuscript *manuscript_load(const char *path, const MemoryFiles *memory, const char *encoding);

// Whether it names a bibliography or holds one. Other text is not a manuscript, whatever it cites.
bool manuscript_has_references(const Manuscript *manuscript);

// Whether some of its bibliographies are not there, or may not be known.
bool manuscript_lacks_entries(const Manuscript *manuscript);

// Whether a part or a bibliography has this path, as path_resolved gives it.
bool manuscript_holds(const Manuscript *manuscript, const char *resolved);

// Whether the document itself gives this key a meaning, so that it needs no entry.
bool manuscript_defines(const Manuscript *manuscript, Slice key);

// NULL if no part has this path.
const ManuscriptPart *manuscript_part(const Manuscript *manuscript, const char *absolute);

void manuscript_free(Manuscript *manuscript);
