// What must be read to check one open file: its configuration and its collections, with the
// editor's text in place of each file that is open. It is made anew for each check, so it is
// never out of date. The caller owns a Scope, which must not move and borrows the files' text.
#pragma once

#include "engine/checker.h"
#include "lsp/workspace.h"

typedef struct {
    Workspace *workspace;
    OpenFile *file;
    const char *path; // the file's, as it resolves now
    MemoryFiles open_files;
    Choices choices;
    Checker checker; // planned, and ready to fix or run
    char *problem;   // the fault in the settings that this scope does without, or NULL
} Scope;

// Also has the workspace watch all that the scope depends on.
void scope_open(Scope *scope, Workspace *workspace, OpenFile *file, Listener listener);

// The open file that a target stands for, or NULL.
OpenFile *scope_file_of(const Scope *scope, const Target *target);

// The target that findings call `path`, or NULL.
const Target *scope_target_named(const Scope *scope, const char *path);

// Whether it has a manuscript, or documents that are configured as citing.
bool scope_has_documents(const Scope *scope);

// For a Listener: the outcomes say the same, and of which kind of file.
void scope_ignore_problem(void *user, const char *path, const char *message);

void scope_close(Scope *scope);
