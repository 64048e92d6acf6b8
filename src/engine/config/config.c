#include "engine/config/config.h"

#include "base/path.h"
#include "engine/config/names.h"
#include "input/encoding.h"
#include "os/path.h"
#include "os/pattern.h"
#include "parse/table/headings.h"

#define LAYER_KEYS                                                                                 \
    "rules", "dialect", "encoding", "fail-on", "fields", "types", "macros", "columns", "against",  \
        "cited", "schema"
static const char *const CONFIG_KEYS[] = {LAYER_KEYS, "exclude",   "packs",   "collections",
                                          "ignore",   "overrides", "$schema", NULL};
static const char *const OVERRIDE_KEYS[] = {LAYER_KEYS, "path", NULL};
static const char *const IGNORE_KEYS[] = {"path", "record", "field", "rule", "reason", NULL};

typedef struct {
    Config *config;
    Arena *arena;
    const char *folder_as_given;
    const char *const *selectors;
    const MemoryFiles *memory;
} Loader;

static const char *read_file_name(const Loader *loader, JsonNode node) {
    const char *name = json_expect_string(node);
    const char *path = name ? path_join(loader->arena, loader->folder_as_given, name) : NULL;
    if (path && !json_file_exists(path, loader->memory)) {
        json_complain(node, "there is no file %s", path);
        return NULL;
    }
    return path;
}

// A pattern that is meant to negate would match nothing, and so pass unnoticed.
static void read_patterns(JsonNode node, Strings *patterns) {
    json_expect_strings(node, patterns);
    for (JsonWalk walk = {.parent = node}; json_next_item(&walk);) {
        if (json_string_value(walk.child.value)[0] == '!') {
            json_complain(walk.child, "a pattern cannot be negated with \"!\"");
        }
    }
}

// Returns whether there were any.
static bool add_patterns(JsonNode node, PathPatterns *set, size_t number) {
    Strings patterns = {0};
    read_patterns(node, &patterns);
    path_patterns_add(set, &patterns, number);
    bool any = patterns.count > 0;
    LIST_FREE(&patterns);
    return any;
}

static void read_levels(const Loader *loader, JsonNode node, Layer *layer) {
    for (JsonWalk walk = {.parent = node}; json_next_member(&walk);) {
        const char *selector = walk.child.name;
        if (!loader->selectors[index_of_name(loader->selectors, selector)]) {
            JsonNode name = {.file = node.file, .text = walk.child.name_text};
            json_complain_unknown(name, "rule", selector, loader->selectors);
        }
        Level level = (Level)json_expect_choice(walk.child, "level", LEVEL_NAMES, LEVEL_OFF);
        LIST_PUSH(&layer->levels, (LevelSetting){selector, level});
    }
}

static void read_choices(JsonNode node, const char *noun, const char *const *choices,
                         Strings *out) {
    for (JsonWalk walk = {.parent = node}; json_next_item(&walk);) {
        LIST_PUSH(out, choices[json_expect_choice(walk.child, noun, choices, 0)]);
    }
}

static void read_columns(JsonNode node, ColumnSettings *columns) {
    const Format *table = format_named(SLICE("csv"));
    for (JsonWalk walk = {.parent = node}; json_next_member(&walk);) {
        const char *meaning =
            json_is_null(walk.child.value) ? NULL : json_expect_string(walk.child);
        if (meaning && !heading_spec(table, &(Settings){0}, slice_of(meaning))) {
            json_complain(walk.child,
                          "unknown kind of column \"%s\"; use a plain heading such as \"title\", "
                          "\"authors\", \"year\" or \"doi\", or null to pass the column over",
                          meaning);
        }
        LIST_PUSH(columns, (ColumnSetting){walk.child.name, meaning});
    }
}

static void read_layer(const Loader *loader, JsonNode node) {
    LIST_PUSH(&loader->config->layers, (Layer){0});
    Layer *layer = &LIST_LAST(&loader->config->layers);
    read_levels(loader, json_member(node, "rules"), layer);
    read_choices(json_member(node, "dialect"), "dialect", dialect_names(loader->arena),
                 &layer->dialects);
    json_expect_strings(json_member(node, "fields"), &layer->fields);
    json_expect_strings(json_member(node, "types"), &layer->types);
    json_expect_strings(json_member(node, "macros"), &layer->macros);
    read_columns(json_member(node, "columns"), &layer->columns);
    for (JsonWalk walk = {.parent = json_member(node, "against")}; json_next_item(&walk);) {
        LIST_PUSH(&layer->against, read_file_name(loader, walk.child));
    }
    for (JsonWalk walk = {.parent = json_member(node, "cited")}; json_next_item(&walk);) {
        LIST_PUSH(&layer->cited, read_file_name(loader, walk.child));
    }
    for (JsonWalk walk = {.parent = json_member(node, "schema")}; json_next_item(&walk);) {
        const char *path = read_file_name(loader, walk.child);
        if (path) {
            LIST_PUSH(&layer->schemas, path);
        }
    }
    layer->fail_on = (Level)json_expect_choice(json_member(node, "fail-on"), "level", FAIL_ON_NAMES,
                                               LEVEL_COUNT);
    JsonNode encoding = json_member(node, "encoding");
    layer->encoding = json_expect_string(encoding);
    if (layer->encoding && !encoding_is_known(layer->encoding)) {
        json_complain(encoding, "unknown encoding \"%s\"; \"iconv -l\" lists the names",
                      layer->encoding);
    }
}

static void read_override(const Loader *loader, JsonNode node) {
    json_expect_object(node, OVERRIDE_KEYS);
    Config *config = loader->config;
    bool has_paths =
        add_patterns(json_member(node, "path"), &config->layer_paths, config->layers.count);
    read_layer(loader, node);
    if (!has_paths) {
        json_complain(node, "an override needs \"path\"");
    }
}

static void read_ignore(const Loader *loader, JsonNode node) {
    json_expect_object(node, IGNORE_KEYS);
    Ignore ignore = {.span = json_span(node)};
    read_patterns(json_member(node, "path"), &ignore.paths);
    json_expect_strings(json_member(node, "record"), &ignore.records);
    json_expect_strings(json_member(node, "field"), &ignore.fields);
    read_choices(json_member(node, "rule"), "rule", loader->selectors, &ignore.selectors);
    json_expect_string(json_member(node, "reason"));
    if (ignore.paths.count + ignore.records.count + ignore.fields.count + ignore.selectors.count ==
        0) {
        json_complain(node, "an ignore needs \"path\", \"record\", \"field\" or \"rule\"");
    }
    ignores_add(&loader->config->ignores, ignore);
}

// The folder's own name must not be taken for a pattern.
static const char *pattern_in_folder(const Loader *loader, const char *pattern) {
    Buffer folder = {0};
    for (const char *at = loader->config->folder; *at; at++) {
        buffer_format(&folder, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    }
    const char *joined = path_join(loader->arena, buffer_string(&folder), pattern);
    buffer_free(&folder);
    return joined;
}

typedef struct {
    Arena *arena;
    Strings *paths;
} Members;

static void add_member(void *user, const char *path) {
    const Members *members = user;
    const char *absolute = path_absolute(members->arena, path);
    for (size_t i = 0; i < members->paths->count; i++) {
        if (strcmp(members->paths->items[i], absolute) == 0) {
            return;
        }
    }
    LIST_PUSH(members->paths, absolute);
}

static void read_members(const Loader *loader, JsonNode node, Strings *paths) {
    const char *pattern = json_expect_string(node);
    Members members = {loader->arena, paths};
    if (pattern && os_path_expand(pattern_in_folder(loader, pattern), add_member, &members) == 0 &&
        read_file_name(loader, node)) {
        add_member(&members, path_join(loader->arena, loader->config->folder, pattern));
    }
}

static void read_collection(const Loader *loader, JsonNode node) {
    if (!json_is_array(node.value)) {
        json_complain(node,
                      "a collection is a list of files, as in [[\"abbrev.bib\", \"refs.bib\"]]");
    }
    Strings members = {0};
    for (JsonWalk walk = {.parent = node}; json_next_item(&walk);) {
        read_members(loader, walk.child, &members);
    }
    LIST_PUSH(&loader->config->collections, members);
}

static bool is_given(Arena *arena, const char *path, Pack *const *given, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(path_resolved(arena, path), path_resolved(arena, given[i]->file.path)) == 0) {
            return true;
        }
    }
    return false;
}

static void read_packs(Loader *loader, JsonNode node, Pack *const *given, size_t given_count) {
    Config *config = loader->config;
    Strings taken = {0};
    for (size_t i = 0; i < given_count; i++) {
        for (size_t j = 0; j < given[i]->rules.count; j++) {
            LIST_PUSH(&taken, given[i]->rules.items[j].rule.name);
        }
    }
    for (JsonWalk walk = {.parent = node}; !config->error && json_next_item(&walk);) {
        const char *path = read_file_name(loader, walk.child);
        if (path && !is_given(loader->arena, path, given, given_count)) {
            Pack *pack = pack_load(path, loader->memory, &taken);
            LIST_PUSH(&config->packs, pack);
            config->error = pack->file.error;
        }
    }
    loader->selectors = selector_names(loader->arena, &taken);
    LIST_FREE(&taken);
}

static void read_each(const Loader *loader, JsonNode list, void (*read)(const Loader *, JsonNode)) {
    for (JsonWalk walk = {.parent = list}; json_next_item(&walk);) {
        read(loader, walk.child);
    }
}

Config *config_load(const char *path, const MemoryFiles *memory, Pack *const *given,
                    size_t given_count) {
    Config *config = allocate_zeroed(1, sizeof *config);
    JsonNode root = json_file_load(&config->file, path, memory);
    Arena *arena = &config->file.arena;
    Loader loader = {config, arena, path_folder(arena, path), NULL, memory};
    config->folder = path_resolved(arena, loader.folder_as_given);
    json_expect_object(root, CONFIG_KEYS);
    read_packs(&loader, json_member(root, "packs"), given, given_count);
    read_layer(&loader, root);
    read_each(&loader, json_member(root, "overrides"), read_override);
    read_each(&loader, json_member(root, "ignore"), read_ignore);
    read_each(&loader, json_member(root, "collections"), read_collection);
    add_patterns(json_member(root, "exclude"), &config->exclude, 0);
    if (!config->error) {
        config->error = config->file.error;
    }
    return config;
}

Numbers config_matches(const Config *config, const PathPatterns *patterns, const char *path,
                       Arena *arena) {
    if (patterns->sizes.count == 0) {
        return (Numbers){0};
    }
    return path_patterns_match(patterns, path_relative(arena, path, config->folder));
}

static void free_lists(Strings *const *lists) {
    for (; *lists; lists++) {
        LIST_FREE(*lists);
    }
}

void config_free(Config *config) {
    for (size_t i = 0; i < config->layers.count; i++) {
        Layer *layer = &config->layers.items[i];
        LIST_FREE(&layer->levels);
        LIST_FREE(&layer->columns);
        free_lists((Strings *[]){&layer->dialects, &layer->fields, &layer->types, &layer->macros,
                                 &layer->against, &layer->cited, &layer->schemas, NULL});
    }
    for (size_t i = 0; i < config->collections.count; i++) {
        LIST_FREE(&config->collections.items[i]);
    }
    for (size_t i = 0; i < config->packs.count; i++) {
        pack_free(config->packs.items[i]);
    }
    LIST_FREE(&config->layers);
    path_patterns_free(&config->layer_paths);
    path_patterns_free(&config->exclude);
    LIST_FREE(&config->packs);
    LIST_FREE(&config->collections);
    ignores_free(&config->ignores);
    json_file_free(&config->file);
    free(config);
}
