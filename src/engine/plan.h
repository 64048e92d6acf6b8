// The files of one run, grouped into collections, in the order in which they are reported.
// A Plan owns its collections and paths. A zeroed Plan is empty.
#pragma once

#include "engine/profile.h"
#include "parse/syntax.h"

typedef struct {
    const char *path; // as findings give it
    const char *file; // what is opened: "-" is standard input
    Slice bytes;      // if `data` is set, these are read instead; borrowed
    Trust trust;
    const Profile *profile;
    size_t argument; // which of the named paths led here
} Target;

typedef LIST(Target) Collection;

typedef struct {
    LIST(Collection) collections;
    Arena arena;
} Plan;

void plan_free(Plan *plan);
