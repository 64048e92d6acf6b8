// The files of one run, grouped into collections, in the order in which they are reported.
// The caller owns a Plan, which borrows its paths and profiles from the project.
#pragma once

#include "engine/config/project.h"
#include "parse/syntax.h"

typedef struct {
    const char *path;     // as findings give it
    const char *file;     // what is opened: "-" is standard input
    const char *absolute; // what patterns are matched against
    const char *failure;  // why it cannot even be tried, or NULL
    Slice bytes;          // if `data` is set, these are read instead of the file; borrowed
    bool is_text;         // `bytes` are in UTF-8, whatever they or the profile say
    Trust trust;
    const Profile *profile;
    size_t argument; // which of the request's paths led here
    bool excluded;   // it is read for the sake of its collection, but not reported on
    bool repeated;   // an earlier collection has it too
    bool shared;     // some other collection has it too
} Target;

typedef LIST(Target) Collection;

typedef struct {
    Strings paths;
    const char *stdin_name; // or NULL
    Strings others; // for files checked together: further members of the collection, which are not
                    // reported on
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
} Plan;

// Nothing may be checked if this leaves an error in the project.
Plan plan_make(Project *project, const Request *request);

// From now on, these bytes are read in place of a file. They are borrowed.
void plan_lend_bytes(Plan *plan, const char *file, Slice bytes);

// What the run reads besides citation data: configurations, rule packs, cited documents and the
// schema. The caller frees the list, whose paths are borrowed.
Strings plan_settings_files(const Plan *plan);

void plan_free(Plan *plan);
