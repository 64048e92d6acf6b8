// The files of one run, grouped into collections, in the order in which they are reported.
// The caller owns a Plan, which borrows its paths and profiles from the project.
#pragma once

#include "engine/target.h"
#include "manuscript/finder.h"

typedef struct {
    Strings paths;
    const char *stdin_name; // or NULL
    Strings others; // for files checked together: further members of the collection, which are not
                    // reported on
    bool are_changes; // a commit's: a document counts only if the configuration says that it cites
} Request;

// An argument that is a folder, and so must hold some citation file.
typedef struct {
    const char *path;
    size_t argument;
} NamedFolder;

typedef struct {
    Project *project;
    LIST(Collection) collections;
    LIST(NamedFolder) folders;
    Finder finder; // owns the manuscripts
} Plan;

// Nothing may be checked if this leaves an error in the project.
Plan plan_make(Project *project, const Request *request);

// From now on, these bytes are read in place of a file. They are borrowed.
void plan_lend_bytes(Plan *plan, const char *file, Slice bytes);

// What the run reads besides citation data: configurations, rule packs, cited documents and the
// schema. The caller frees the list, whose paths are borrowed.
Strings plan_settings_files(const Plan *plan);

void plan_free(Plan *plan);
