// The entries of a configuration's "ignore", filed by path and record, so that each finding meets
// only those that may cover it. The caller owns an Ignores. A zeroed one is empty.
#pragma once

#include "engine/config/path_patterns.h"
#include "model/place.h"
#include "model/settings.h"

// A list that is empty matches everything.
typedef struct {
    Strings paths;
    Strings records;
    Strings fields;
    Strings selectors;
    Span span;
    bool tried; // the run included what it is about
    bool used;
} Ignore;

typedef struct IgnoreLink {
    Ignore *ignore;
    struct IgnoreLink *next;
} IgnoreLink;

// The ignores that have the same paths.
typedef struct {
    IgnoreLink *all;
    IgnoreLink *of_any_record;
    Table by_record;            // an IgnoreLink for each name, in either case
    const Settings *tried_with; // the last with which `all` were marked as tried
} IgnoreGroup;

typedef struct {
    LIST(Ignore *) entries; // in the file's order
    LIST(IgnoreGroup *) groups;
    PathPatterns paths; // numbered as `groups`
    Table group_of_paths;
    Arena arena;
} Ignores;

// Takes over the ignore's lists.
void ignores_add(Ignores *ignores, Ignore ignore);

void ignores_free(Ignores *ignores);
