// One .citevet.json. The caller owns a Config, which owns all that it points to.
#pragma once

#include "engine/config/ignores.h"
#include "engine/config/pack.h"

#define CONFIG_NAME ".citevet.json"

typedef struct {
    const char *selector;
    Level level;
} LevelSetting;

// The settings that may differ by path: the file's own, or one of its overrides.
typedef struct {
    LIST(LevelSetting) levels;
    Strings dialects;
    Strings fields;
    Strings types;
    Strings macros;
    ColumnSettings columns;
    Strings against;
    Strings cited;
    Strings schemas;
    const char *encoding; // or NULL
    Level fail_on;        // LEVEL_COUNT if it is not set
} Layer;

typedef struct {
    JsonFile file;
    const char *folder;       // absolute; patterns are relative to it
    LIST(Layer) layers;       // the file's own, and then its overrides
    PathPatterns layer_paths; // numbered as `layers`
    PathPatterns exclude;
    LIST(Pack *) packs;
    LIST(Strings) collections; // of absolute paths
    Ignores ignores;
    const char *error; // the first fault in it or its packs, or NULL
} Config;

// The path is borrowed. `given` are packs that the run has already; their rules may be named here.
Config *config_load(const char *path, const MemoryFiles *memory, Pack *const *given,
                    size_t given_count);

// The numbers of those of its patterns that match an absolute path. The caller frees the list.
// The arena is scratch space.
Numbers config_matches(const Config *config, const PathPatterns *patterns, const char *path,
                       Arena *arena);

void config_free(Config *config);
