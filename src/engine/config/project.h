// What the options and the nearest configuration say about each file.
// The caller owns a Project, which owns its profiles and all that it has loaded for them.
#pragma once

#include "engine/cited.h"
#include "engine/config/choices.h"
#include "engine/config/config.h"
#include "engine/config/levels.h"
#include "engine/recognise.h"
#include "parse/xml/schema.h"

typedef struct {
    const HouseRule *rule;
    Level level;
} HouseSetting;

// All that holds for one file.
typedef struct {
    Settings settings;
    const struct Schedule *schedule; // the checks that the levels call for
    LIST(HouseSetting) house_rules;  // those that are off included
    Recogniser *recogniser;          // the project's
    const Format *from;              // or NULL, to recognise the format
    const char *encoding;            // or NULL
    Level fail_on;                   // LEVEL_OFF for never
    Config *config;                  // or NULL
    XmlSchemaSet schemas;
    Strings against;                 // the paths of its sources
    const struct Verifier *verifier; // or NULL; engine/sources.h sets it
    Cited *cited;                    // or NULL
    bool seeks_only_fixes;           // so that works need not be compared
} Profile;

typedef struct {
    const Choices *choices;
    const char *working_folder;
    const char *error; // the first fault in anything that was loaded; nothing may be checked then

    LIST(Pack *) packs; // from the command line
    Strings house_names;
    XmlSchemaStore *own_schemas; // unless the choices have a store
    Recogniser *recogniser;
    LIST(Config *) configs;
    Table config_of_folder;
    LIST(Profile *) profiles;
    Table profile_of_layers;
    Table cited_of_paths;
    LIST(Arena) member_names; // the targets found in archives, which outlast their jobs
    Arena arena;
} Project;

Project *project_new(const Choices *choices);

// The configuration for an absolute folder, or NULL if it has none.
Config *project_config(Project *project, const char *folder);

// For an absolute path, which need not exist.
const Profile *project_profile(Project *project, const char *path);

// The same for a file of a manuscript, unless `purpose` is NULL.
const Profile *project_profile_for(Project *project, const char *path, const Purpose *purpose);

// The documents at these paths, which are loaded once. A fault is the project's error.
Cited *project_cited(Project *project, const Strings *paths);

// Sets the project's error if --select or --ignore names a rule that nothing loaded defines.
void project_check_selectors(Project *project);

// Whether any rule of this name or family is on, so that it found all that there was.
bool profile_runs(const Profile *profile, Slice selector);

// For a project that serves one run after another.
void project_drop_member_names(Project *project);

void project_free(Project *project);
