#include "engine/config/project.h"

#include "base/path.h"
#include "check/schedule.h"
#include "engine/config/levels.h"
#include "engine/config/names.h"
#include "engine/config/schemas.h"
#include "os/file.h"

static void note_error(Project *project, const char *error) {
    if (error && !project->error) {
        project->error = arena_copy(&project->arena, slice_of(error)).data;
    }
}

static Config *load_config(Project *project, const char *path) {
    Config *config = config_load(path, project->choices->memory_files, project->packs.items,
                                 project->packs.count);
    LIST_PUSH(&project->configs, config);
    note_error(project, config->error);
    for (size_t i = 0; i < config->packs.count && !config->error; i++) {
        for (size_t j = 0; j < config->packs.items[i]->rules.count; j++) {
            LIST_PUSH(&project->house_names, config->packs.items[i]->rules.items[j].rule.name);
        }
    }
    return config;
}

static XmlSchemaStore *schema_store(const Project *project) {
    return project->own_schemas ? project->own_schemas : project->choices->schema_store;
}

Project *project_new(const Choices *choices) {
    Project *project = allocate_zeroed(1, sizeof *project);
    project->choices = choices;
    project->recogniser = recogniser_new();
    project->working_folder = path_resolved(&project->arena, ".");
    for (size_t i = 0; i < choices->packs.count && !project->error; i++) {
        Pack *pack =
            pack_load(choices->packs.items[i], choices->memory_files, &project->house_names);
        LIST_PUSH(&project->packs, pack);
        note_error(project, pack->file.error);
    }
    if (choices->config && !project->error) {
        load_config(project, choices->config);
    }
    project->own_schemas = choices->schema_store ? NULL : xml_schema_store_new();
    for (size_t i = 0; i < choices->schemas.count && !project->error; i++) {
        if (os_path_kind(choices->schemas.items[i]) != OS_FOLDER) {
            note_error(project, xml_schema_load(schema_store(project), choices->schemas.items[i]));
        }
    }
    return project;
}

Config *project_config(Project *project, const char *folder) {
    if (project->choices->config || project->choices->no_config || project->error) {
        return project->error || project->configs.count == 0 ? NULL : project->configs.items[0];
    }
    Arena *arena = &project->arena;
    size_t known = project->config_of_folder.count;
    Config *config = table_slot(&project->config_of_folder, slice_of(folder))->value;
    if (project->config_of_folder.count == known) {
        return config;
    }
    table_slot(&project->config_of_folder, slice_of(folder))->key =
        arena_copy(arena, slice_of(folder));
    const char *path = path_join(arena, folder, CONFIG_NAME);
    if (json_file_exists(path, project->choices->memory_files)) {
        config = load_config(project, path_relative(arena, path, project->working_folder));
    } else if (!path_is_root(folder)) {
        config = project_config(project, path_folder(arena, folder));
    }
    table_slot(&project->config_of_folder, slice_of(folder))->value = config;
    return project->error ? NULL : config;
}

static void add_all(Strings *list, const Strings *more) {
    for (size_t i = 0; i < more->count; i++) {
        LIST_PUSH(list, more->items[i]);
    }
}

static void replace_if_given(Strings *list, const Strings *other) {
    list->count = other->count > 0 ? 0 : list->count;
    add_all(list, other);
}

// Profiles that name the same documents share one record of what has been cited.
Cited *project_cited(Project *project, const Strings *paths) {
    const char *key = "";
    for (size_t i = 0; i < paths->count; i++) {
        key = arena_format(&project->arena, "%s\n%s", key, paths->items[i]);
    }
    TableSlot *slot = table_slot(&project->cited_of_paths, slice_of(key));
    if (!slot->value) {
        slot->value = cited_new();
        for (size_t i = 0; i < paths->count; i++) {
            const Manuscript *document =
                cited_add(slot->value, paths->items[i], project->choices->memory_files, NULL);
            if (document->failure) {
                note_error(project, arena_format(&project->arena, "%s: %s",
                                                 document->failed->file.path, document->failure));
            }
        }
    }
    return slot->value;
}

static void add_house_rules(Profile *profile, Pack *const *packs, size_t count,
                            const Layers *layers, const Choices *choices) {
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < packs[i]->rules.count; j++) {
            const HouseRule *rule = &packs[i]->rules.items[j];
            Level level = level_in_force(&rule->rule, layers, choices, NULL);
            LIST_PUSH(&profile->house_rules, (HouseSetting){rule, level});
            profile->settings.every_field |= level != LEVEL_OFF && rule->fields.count > 0;
        }
    }
}

static void apply_layers(Project *project, Profile *profile, const Layers *layers) {
    const Choices *choices = project->choices;
    const Strings *cited = &choices->cited;
    for (size_t i = 0; i < layers->count; i++) {
        const Layer *layer = layers->items[i];
        replace_if_given(&profile->settings.dialects, &layer->dialects);
        replace_if_given(&profile->against, &layer->against);
        add_all(&profile->settings.fields, &layer->fields);
        add_all(&profile->settings.types, &layer->types);
        add_all(&profile->settings.macros, &layer->macros);
        for (size_t j = 0; j < layer->columns.count; j++) {
            LIST_PUSH(&profile->settings.columns, layer->columns.items[j]);
        }
        profile->encoding = layer->encoding ? layer->encoding : profile->encoding;
        profile->fail_on = layer->fail_on != LEVEL_COUNT ? layer->fail_on : profile->fail_on;
        cited = layer->cited.count > 0 && choices->cited.count == 0 ? &layer->cited : cited;
    }
    replace_if_given(&profile->settings.dialects, &choices->dialects);
    replace_if_given(&profile->against, &choices->against);
    profile->encoding = choices->encoding ? choices->encoding : profile->encoding;
    profile->fail_on = choices->fail_on != LEVEL_COUNT ? choices->fail_on : profile->fail_on;
    profile->cited =
        cited->count > 0 && !profile->settings.consumer ? project_cited(project, cited) : NULL;
}

static void add_schemas(Project *project, Profile *profile, const Layers *layers) {
    const Strings *paths = &project->choices->schemas;
    for (size_t i = layers->count; i-- > 0 && paths->count == 0;) {
        paths = &layers->items[i]->schemas;
    }
    profile->schemas.store = schema_store(project);
    note_error(project, schemas_add(&profile->schemas, paths, &project->arena));
    profile->settings.schemas = paths->count > 0 ? &profile->schemas : NULL;
}

static void apply_purpose(Profile *profile, const Purpose *purpose) {
    if (purpose->consumer->dialect &&
        !settings_dialect(&profile->settings, format_named(SLICE("bibtex")))) {
        LIST_PUSH(&profile->settings.dialects, purpose->consumer->dialect);
    }
    if (purpose->is_part) {
        profile->from = purpose->from;
        profile->encoding = purpose->encoding;
    }
}

static Profile *make_profile(Project *project, Config *config, const Layers *layers,
                             const Purpose *purpose) {
    const Choices *choices = project->choices;
    Profile *profile = ARENA_NEW(&project->arena, Profile, 1);
    LIST_PUSH(&project->profiles, profile);
    *profile = (Profile){.settings = settings_default(),
                         .recogniser = project->recogniser,
                         .from = choices->from,
                         .fail_on = LEVEL_ERROR,
                         .config = config};
    profile->settings.consumer = purpose ? purpose->consumer : NULL;
    profile->settings.every_field = choices->every_field;
    profile->settings.shows_notes = choices->pedantic || choices->select.count > 0;
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        profile->settings.level_is_chosen[rule] = level_is_chosen(&RULES[rule], layers);
        profile->settings.levels[rule] = level_in_force(&RULES[rule], layers, choices, purpose);
    }
    profile->schedule = schedule_checks(&profile->settings, &project->arena);
    add_house_rules(profile, project->packs.items, project->error ? 0 : project->packs.count,
                    layers, choices);
    if (config) {
        add_house_rules(profile, config->packs.items, config->packs.count, layers, choices);
    }
    apply_layers(project, profile, layers);
    add_schemas(project, profile, layers);
    if (purpose) {
        apply_purpose(profile, purpose);
    }
    return profile;
}

// Files with the same layers and purpose share a profile.
static void append_key(Buffer *key, const Layers *layers, const Purpose *purpose) {
    if (purpose) {
        buffer_format(key, "%s %d%d%d %s %s", purpose->consumer->name, purpose->lacks_macros,
                      purpose->has_separate_lists, purpose->is_part,
                      purpose->from ? purpose->from->name : "",
                      purpose->encoding ? purpose->encoding : "");
    }
    buffer_add_byte(key, '\n');
    buffer_add(key, (Slice){(const char *)layers->items, layers->count * sizeof *layers->items});
}

const Profile *project_profile(Project *project, const char *path) {
    return project_profile_for(project, path, NULL);
}

const Profile *project_profile_for(Project *project, const char *path, const Purpose *purpose) {
    Config *config = project_config(project, path_folder(&project->arena, path));
    Layers layers = {0};
    if (config) {
        LIST_PUSH(&layers, &config->layers.items[0]);
        Numbers overrides = config_matches(config, &config->layer_paths, path, &project->arena);
        for (size_t i = 0; i < overrides.count; i++) {
            LIST_PUSH(&layers, &config->layers.items[overrides.items[i]]);
        }
        LIST_FREE(&overrides);
    }
    Buffer scratch = {0};
    append_key(&scratch, &layers, purpose);
    Slice key = buffer_slice(&scratch);
    Profile *profile = table_get(&project->profile_of_layers, key);
    if (!profile) {
        profile = make_profile(project, config, &layers, purpose);
        table_slot(&project->profile_of_layers, arena_copy(&project->arena, key))->value = profile;
    }
    buffer_free(&scratch);
    LIST_FREE(&layers);
    return profile;
}

void project_check_selectors(Project *project) {
    const Strings *lists[] = {&project->choices->select, &project->choices->ignore};
    for (size_t i = 0; i < COUNT(lists); i++) {
        for (size_t j = 0; j < lists[i]->count; j++) {
            const char *const *known = selector_names(&project->arena, &project->house_names);
            if (!known[index_of_name(known, lists[i]->items[j])]) {
                note_error(project,
                           describe_unknown(&project->arena, "rule", lists[i]->items[j], known));
            }
        }
    }
}

// What the work-* rules find depends on who was asked and who answered. So to find nothing does not
// show that an ignore or a baseline's entry is no longer needed.
static bool is_thorough(const Rule *rule) {
    return !rule_matches(rule, SLICE("work"));
}

bool profile_runs(const Profile *profile, Slice selector) {
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        if (profile->settings.levels[rule] != LEVEL_OFF && rule_matches(&RULES[rule], selector) &&
            is_thorough(&RULES[rule])) {
            return true;
        }
    }
    for (size_t i = 0; i < profile->house_rules.count; i++) {
        const HouseSetting *setting = &profile->house_rules.items[i];
        if (setting->level != LEVEL_OFF && rule_matches(&setting->rule->rule, selector)) {
            return true;
        }
    }
    return false;
}

static void free_profile(Profile *profile) {
    LIST_FREE(&profile->settings.dialects);
    LIST_FREE(&profile->settings.fields);
    LIST_FREE(&profile->settings.types);
    LIST_FREE(&profile->settings.macros);
    LIST_FREE(&profile->settings.columns);
    LIST_FREE(&profile->against);
    LIST_FREE(&profile->house_rules);
    LIST_FREE(&profile->schemas.named);
    LIST_FREE(&profile->schemas.found);
}

void project_drop_member_names(Project *project) {
    while (project->member_names.count > 0) {
        arena_free(&project->member_names.items[--project->member_names.count]);
    }
}

void project_free(Project *project) {
    for (size_t i = 0; i < project->profiles.count; i++) {
        free_profile(project->profiles.items[i]);
    }
    for (size_t i = 0; i < project->configs.count; i++) {
        config_free(project->configs.items[i]);
    }
    for (size_t i = 0; i < project->packs.count; i++) {
        pack_free(project->packs.items[i]);
    }
    for (size_t i = 0; i < project->cited_of_paths.capacity; i++) {
        if (project->cited_of_paths.slots[i].value) {
            cited_free(project->cited_of_paths.slots[i].value);
        }
    }
    if (project->own_schemas) {
        xml_schema_store_free(project->own_schemas);
    }
    recogniser_free(project->recogniser);
    project_drop_member_names(project);
    LIST_FREE(&project->member_names);
    LIST_FREE(&project->profiles);
    LIST_FREE(&project->configs);
    LIST_FREE(&project->packs);
    LIST_FREE(&project->house_names);
    table_free(&project->config_of_folder);
    table_free(&project->profile_of_layers);
    table_free(&project->cited_of_paths);
    arena_free(&project->arena);
    free(project);
}
