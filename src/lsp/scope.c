#include "lsp/scope.h"

#include "base/path.h"

// The file is planned as standard input is: by its name alone, whatever is on disk.
#define STANDARD_INPUT "-"

OpenFile *scope_file_of(const Scope *scope, const Target *target) {
    if (strcmp(target->file, STANDARD_INPUT) == 0) {
        return scope->file;
    }
    return workspace_find_path(scope->workspace, target->absolute);
}

const Target *scope_target_named(const Scope *scope, const char *path) {
    for (size_t i = 0; i < scope->plan.collections.count; i++) {
        const Collection *collection = &scope->plan.collections.items[i];
        for (size_t j = 0; j < collection->count; j++) {
            if (strcmp(collection->items[j].path, path) == 0) {
                return &collection->items[j];
            }
        }
    }
    return NULL;
}

static void add_once(Strings *paths, const char *path) {
    for (size_t i = 0; i < paths->count; i++) {
        if (strcmp(paths->items[i], path) == 0) {
            return;
        }
    }
    LIST_PUSH(paths, path);
}

static void lend_open_files(Scope *scope, Strings *paths) {
    for (size_t i = 0; i < scope->plan.collections.count; i++) {
        const Collection *collection = &scope->plan.collections.items[i];
        for (Target *target = collection->items; target < collection->items + collection->count;
             target++) {
            const OpenFile *file = scope_file_of(scope, target);
            if (file) {
                target->bytes = buffer_slice(&file->text.bytes);
                target->is_text = true;
                add_once(paths, file == scope->file ? STANDARD_INPUT : file->path);
            }
        }
    }
}

// An open member may be in further collections, and its verdict needs them all.
static void make_plan(Scope *scope) {
    Project *project = project_new(&scope->choices);
    project->schema = scope->workspace->schema;
    Request request = {.stdin_name = scope->file->path};
    LIST_PUSH(&request.paths, STANDARD_INPUT);
    for (size_t planned = 0; planned < request.paths.count;) {
        planned = request.paths.count;
        plan_free(&scope->plan);
        scope->plan = plan_make(project, &request);
        lend_open_files(scope, &request.paths);
    }
    LIST_FREE(&request.paths);
}

static void free_plan(Scope *scope) {
    Project *project = scope->plan.project;
    plan_free(&scope->plan);
    project->schema = NULL;
    project_free(project);
}

static void watch_settings(Watch *watch, const Plan *plan) {
    Project *project = plan->project;
    Strings files = plan_settings_files(plan);
    for (size_t i = 0; i < files.count; i++) {
        watch_add(watch, files.items[i]);
    }
    LIST_FREE(&files);
    for (size_t i = 0; i < project->configs.count; i++) {
        // The fault may be that a file has yet to be made.
        if (project->configs.items[i]->error) {
            watch_add(watch, project->configs.items[i]->folder);
        }
    }
    for (size_t i = 0; i < project->config_of_folder.capacity; i++) {
        const char *folder = project->config_of_folder.slots[i].key.data;
        if (folder) {
            watch_add(watch, path_join(&project->arena, folder, CONFIG_NAME));
        }
    }
}

// A folder is watched because a collection's pattern may come to match a new file in it.
static void watch_members(Scope *scope) {
    Watch *watch = &scope->workspace->watch;
    for (size_t i = 0; i < scope->plan.collections.count; i++) {
        const Collection *collection = &scope->plan.collections.items[i];
        for (size_t j = 0; j < collection->count; j++) {
            const Target *target = &collection->items[j];
            const Config *config = target->profile->config;
            if (!target->bytes.data) {
                watch_add(watch, target->absolute);
            }
            if (config && config->collections.count > 0) {
                watch_add(watch, path_folder(&scope->plan.project->arena, target->absolute));
            }
        }
    }
}

static void plan_again(Scope *scope, Choices choices) {
    free_plan(scope);
    scope->choices = choices;
    scope->choices.config = NULL;
    scope->choices.no_config = true;
    make_plan(scope);
}

void scope_open(Scope *scope, Workspace *workspace, OpenFile *file) {
    *scope = (Scope){.workspace = workspace, .file = file, .choices = workspace->choices};
    make_plan(scope);
    watch_settings(&workspace->watch, &scope->plan);
    watch_members(scope);
    const char *error = scope->plan.project->error;
    // First the configuration is given up, and if that is not enough, the options too.
    if (error) {
        scope->problem = format_string("%s (checking goes on with default settings)", error);
        plan_again(scope, workspace->choices);
    } else if (workspace->schema_error) {
        scope->problem = copy_string(workspace->schema_error);
    }
    if (scope->plan.project->error) {
        plan_again(scope, NO_CHOICES);
    }
}

void scope_close(Scope *scope) {
    free_plan(scope);
    free(scope->problem);
}
