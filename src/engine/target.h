// One file of a run, with all that is known of it before it is opened. It borrows its paths and its
// profile from the project.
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
    size_t argument;   // which of the request's paths led here
    bool excluded;     // it is read for the sake of its collection, but not reported on
    bool repeated;     // an earlier collection has it too
    bool shared;       // some other collection has it too
    bool may_be_empty; // a program wrote it, and may have had nothing to list
    bool is_member;    // of an archive, so that it is in no plan and is no file on disk

    const Manuscript *manuscript; // that its collection is, as it was when planned; or NULL
    bool is_part;                 // of that manuscript's text
    bool was_cut_down;            // the earlier collection has only the entries that it cites
} Target;

typedef LIST(Target) Collection;

// `purpose` is as for project_profile_for.
Target target_new(Project *project, const char *path, const char *file, Trust trust,
                  const Purpose *purpose);

// Whether the configuration excludes an absolute path.
bool is_excluded(Project *project, const char *absolute);
