#include "lsp/scope.h"

#include "base/path.h"

OpenFile *scope_file_of(const Scope *scope, const Target *target) {
    // Buffers that have no names share one path.
    if (strcmp(target->absolute, scope->path) == 0) {
        return scope->file;
    }
    return workspace_find_path(scope->workspace, target->absolute);
}

const Target *scope_target_named(const Scope *scope, const char *path) {
    for (size_t i = 0; i < scope->checker.plan.collections.count; i++) {
        const Collection *collection = &scope->checker.plan.collections.items[i];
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

static void add_open_members(const Scope *scope, Strings *paths) {
    const Plan *plan = &scope->checker.plan;
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            const Target *target = &plan->collections.items[i].items[j];
            if (target->is_text && (target->is_part || !target->manuscript)) {
                add_once(paths, target->absolute);
            }
        }
    }
}

// An open member may be in further collections, and its result needs them all.
static void make_plan(Scope *scope, Choices choices, Listener listener) {
    scope->choices = choices;
    scope->choices.memory_files = &scope->open_files;
    scope->choices.memo = &scope->workspace->memo;
    scope->checker = checker_new(&scope->choices, listener);
    Request request = {0};
    LIST_PUSH(&request.paths, scope->path);
    for (size_t planned = 0; planned < request.paths.count;) {
        planned = request.paths.count;
        checker_plan(&scope->checker, &request);
        add_open_members(scope, &request.paths);
    }
    LIST_FREE(&request.paths);
}

static void watch_settings(Watch *watch, const Plan *plan) {
    Project *project = plan->project;
    Strings files = plan_settings_files(plan);
    for (size_t i = 0; i < files.count; i++) {
        watch_add(watch, files.items[i]);
    }
    LIST_FREE(&files);
    if (project->choices->baseline) {
        watch_add(watch, project->choices->baseline);
    }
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

// A folder is watched because a collection's pattern may come to match a new file in it,
// and a file that a manuscript lacks may be made there.
static void watch_members(Scope *scope) {
    Watch *watch = &scope->workspace->watch;
    for (size_t i = 0; i < scope->checker.plan.collections.count; i++) {
        const Collection *collection = &scope->checker.plan.collections.items[i];
        for (size_t j = 0; j < collection->count; j++) {
            const Target *target = &collection->items[j];
            const Config *config = target->profile->config;
            if (!target->bytes.data) {
                watch_add(watch, target->absolute);
            }
            if ((config && config->collections.count > 0) ||
                (target->manuscript && target->manuscript->gaps.count > 0)) {
                watch_add(watch,
                          path_folder(&scope->checker.plan.project->arena, target->absolute));
            }
        }
    }
}

static void add_open_file(Scope *scope, const char *path, const OpenFile *file) {
    memory_files_add(&scope->open_files, path,
                     (MemoryFile){buffer_slice(&file->text.bytes), .is_unsaved = true});
}

static void plan_again(Scope *scope, Choices choices) {
    Listener listener = scope->checker.listener;
    checker_free(&scope->checker);
    make_plan(scope, choices, listener);
}

// First the configuration or the baseline is given up, and if that is not enough, the options too.
static void do_without_broken_settings(Scope *scope) {
    bool only_baseline = !scope->checker.plan.project->error;
    scope->problem = format_string("%s (checking goes on %s)", checker_error(&scope->checker),
                                   only_baseline ? "without a baseline" : "with default settings");
    Choices choices = scope->choices;
    choices.baseline = scope->checker.baseline ? choices.baseline : NULL;
    choices.config = only_baseline ? choices.config : NULL;
    choices.no_config |= !only_baseline;
    plan_again(scope, choices);
    if (checker_error(&scope->checker)) {
        choices = NO_CHOICES;
        choices.no_config = true;
        plan_again(scope, choices);
    }
}

void scope_open(Scope *scope, Workspace *workspace, OpenFile *file, Listener listener) {
    *scope = (Scope){.workspace = workspace, .file = file};
    scope->path = path_absolute(&scope->open_files.arena, file->path);
    for (size_t i = 0; i < workspace->files.count; i++) {
        add_open_file(scope, workspace->files.items[i]->path, workspace->files.items[i]);
    }
    add_open_file(scope, scope->path, file);
    make_plan(scope, workspace->choices, listener);
    watch_settings(&workspace->watch, &scope->checker.plan);
    watch_members(scope);
    if (checker_error(&scope->checker)) {
        do_without_broken_settings(scope);
    }
}

bool scope_has_documents(const Scope *scope) {
    const Plan *plan = &scope->checker.plan;
    for (size_t i = 0; i < plan->collections.count; i++) {
        const Target *first = &plan->collections.items[i].items[0];
        if (first->manuscript || first->profile->cited) {
            return true;
        }
    }
    return false;
}

void scope_ignore_problem(void *user, const char *path, const char *message) {
    (void)user;
    (void)path;
    (void)message;
}

void scope_close(Scope *scope) {
    checker_free(&scope->checker);
    memory_files_free(&scope->open_files);
    free(scope->problem);
}
