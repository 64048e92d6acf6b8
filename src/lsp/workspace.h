// The files that the editor has open, with what their last check found.
// The caller owns a Workspace, which owns its files.
#pragma once

#include "engine/config/project.h"
#include "lsp/text.h"
#include "lsp/watch.h"
#include "verify/memo.h"

// A finding that has outlived its check.
typedef struct {
    const Rule *rule;
    Span span;
    Slice json;         // as the client gets it
    const Fix *fix;     // or NULL
    size_t entry_start; // where a comment that ignores it would go, or NOT_FOUND
} Diagnostic;

typedef struct {
    LIST(Diagnostic) diagnostics;
    Buffer list;         // the JSON of all that is shown, with commas between
    const char *problem; // what kept the check from being as configured, or NULL
    bool follows_others; // it involves a manuscript, so an edit to any file may change it
    Arena arena;         // owns all that these point to
} CheckResult;

typedef struct {
    const char *uri;  // as the client spells it
    const char *path; // absolute; made up if the URI names no file
    int64_t version;
    Text text;
    Arena arena;

    CheckResult result;
    bool is_stale;  // it must be checked before its result is used
    size_t edition; // differs whenever the result's list does

    size_t published_edition;
    bool is_edited; // since the client was last told of it
} OpenFile;

typedef struct {
    Choices choices; // with a store of schemas, which are slow to load
    LIST(OpenFile *) files;
    size_t editions;
    Watch watch;
    Memo memo;
    bool was_saved; // some file was, since the background last looked
} Workspace;

// What `choices` points to is borrowed.
Workspace workspace_new(const Choices *choices);

// Each returns NULL if no such file is open.
OpenFile *workspace_find(const Workspace *workspace, const char *uri);
OpenFile *workspace_find_path(const Workspace *workspace, const char *path);

// A file with no text, which replaces any of the same URI.
OpenFile *workspace_open(Workspace *workspace, const char *uri, bool is_bibtex);

void workspace_close(Workspace *workspace, OpenFile *file);

// So that every file is checked again.
void workspace_mark_stale(Workspace *workspace);

void workspace_free(Workspace *workspace);
void check_result_free(CheckResult *result);
