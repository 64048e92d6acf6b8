// One .citevet.json. The caller owns a Config, which owns all that it points to.
#pragma once

#include "engine/config/pack.h"

#define CONFIG_NAME ".citevet.json"

typedef struct {
    const char *selector;
    Level level;
} LevelSetting;

// The settings that may differ by path: the file's own, or one of its overrides.
typedef struct {
    Strings paths; // patterns; empty for all files
    LIST(LevelSetting) levels;
    Strings dialects;
    Strings fields;
    Strings types;
    Strings macros;
    Strings cited;
    const char *encoding; // or NULL
    Level fail_on;        // LEVEL_COUNT if it is not set
} Layer;

// An entry of "ignore". A list that is empty matches everything.
typedef struct {
    Strings paths;
    Strings records;
    Strings fields;
    Strings selectors;
    Span span;
    bool tried; // the run included what it is about
    bool used;
} Ignore;

typedef struct {
    JsonFile file;
    const char *folder; // absolute; patterns are relative to it
    LIST(Layer) layers;
    Strings exclude;
    LIST(Pack *) packs;
    LIST(Strings) collections; // of absolute paths
    LIST(Ignore) ignores;
    const char *error; // the first fault in it or its packs, or NULL
} Config;

// The path is borrowed. `given` are packs that the run has already; their rules may be named here.
Config *config_load(const char *path, Pack *const *given, size_t given_count);

// Whether any of the patterns matches an absolute path. The arena is scratch space.
bool config_matches(const Config *config, const Strings *patterns, const char *path, Arena *arena);

void config_free(Config *config);
