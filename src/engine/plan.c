#include "engine/plan.h"

#include "base/path.h"
#include "engine/appearance.h"
#include "engine/papers.h"
#include "engine/walk.h"
#include "os/file.h"

typedef struct {
    Plan plan;
    Project *project;
    Arena *arena;
    const Request *request;
    size_t argument;
    Collection found;  // every file that was named or met, once
    Table found_files; // by resolved path: its index in `found`, in the arena
    Table planned;     // the configured collections and manuscripts in the plan, by address
} Planner;

static bool is_in_memory(Planner *planner, const char *path) {
    const MemoryFiles *files = planner->project->choices->memory_files;
    return files && memory_files_find(files, path_absolute(planner->arena, path));
}

// What is in memory is not what a symbolic link of its name leads to.
static Slice identity(Planner *planner, const char *file) {
    if (strcmp(file, "-") == 0) {
        return slice_of(file);
    }
    return slice_of(
        (is_in_memory(planner, file) ? path_absolute : path_resolved)(planner->arena, file));
}

static Target make_target(Planner *planner, const char *path, const char *file, Trust trust) {
    Target target = target_new(planner->project, path, file, trust, NULL);
    target.argument = planner->argument;
    return target;
}

static void add_found(Planner *planner, Target target) {
    TableSlot *slot = table_slot(&planner->found_files, identity(planner, target.file));
    if (slot->value && !target.failure) {
        Target *first = &planner->found.items[*(size_t *)slot->value];
        first->trust = target.trust == NAMED_BY_USER ? NAMED_BY_USER : first->trust;
        return;
    }
    slot->value = ARENA_NEW(planner->arena, size_t, 1);
    *(size_t *)slot->value = planner->found.count;
    LIST_PUSH(&planner->found, target);
}

static bool wants_path(void *user, const char *absolute) {
    Planner *planner = user;
    return !is_excluded(planner->project, absolute);
}

static void add_failure(Planner *planner, const char *path, const char *failure) {
    Target target = make_target(planner, path, path, NAMED_BY_USER);
    target.failure = failure;
    add_found(planner, target);
}

static void add_manuscript(Planner *planner, const Manuscript *manuscript) {
    NamedFile main = manuscript->parts.items[0]->file;
    TableSlot *slot = table_slot(&planner->planned, slice_of(main.absolute));
    if (slot->value || is_excluded(planner->project, main.absolute)) {
        return;
    }
    slot->value = planner;
    if (manuscript->failure) {
        add_failure(planner, manuscript->failed->file.path, manuscript->failure);
    } else {
        LIST_PUSH(&planner->plan.collections,
                  paper_collection(planner->project, manuscript, planner->argument));
    }
}

// Each returns whether the file has any.
static bool add_manuscripts_of(Planner *planner, const char *path) {
    Manuscripts found = finder_find(&planner->plan.finder, path);
    bool has_any = found.count > 0;
    for (size_t i = 0; i < found.count; i++) {
        add_manuscript(planner, found.items[i]);
    }
    LIST_FREE(&found);
    return has_any;
}

static bool add_bibliographies_of(Planner *planner, const char *path) {
    Strings found = bibliographies_cited_by(planner->project, path);
    bool has_any = found.count > 0;
    for (size_t i = 0; i < found.count; i++) {
        add_found(planner, make_target(planner, found.items[i], found.items[i], NAMED_BY_USER));
    }
    LIST_FREE(&found);
    return has_any;
}

static void add_document(Planner *planner, const char *path) {
    const Choices *choices = planner->project->choices;
    bool is_of_commit = planner->request->are_changes && !choices->papers;
    bool is_planned = (!is_of_commit && add_manuscripts_of(planner, path)) ||
                      add_bibliographies_of(planner, path);
    if (!is_planned && (!(is_of_commit || choices->papers) || !os_path_exists(path))) {
        const Manuscript *own = finder_load(&planner->plan.finder, path);
        if (begins_as_bibtex(own->parts.items[0]->source.text)) {
            add_found(planner, make_target(planner, path, path, NAMED_BY_USER));
        } else {
            add_failure(planner, path, why_no_manuscript(planner->project, path, own));
        }
    }
}

// Most YAML that a commit changes is no bibliography. --from and --together are meant for a
// hook's sources, and a .bbl file repeats those.
static bool is_incidental(const Choices *choices, Slice path) {
    return slice_ends_folded(path, ".yml") || slice_ends_folded(path, ".yaml") ||
           (slice_ends_folded(path, ".cff") && choices->from) ||
           (slice_ends_folded(path, ".bbl") && (choices->from || choices->together));
}

static void add_file(Planner *planner, const char *path) {
    const Choices *choices = planner->project->choices;
    bool is_of_commit = planner->request->are_changes;
    if (choices->papers || (is_named_as_manuscript(path) && (is_of_commit || !choices->from))) {
        add_document(planner, path);
        return;
    }
    bool is_met = is_of_commit && is_incidental(choices, slice_of(path));
    Target target = make_target(planner, path, path, is_met ? MET_IN_FOLDER : NAMED_BY_USER);
    target.may_be_empty = is_of_commit && slice_ends_folded(slice_of(path), ".bbl");
    add_found(planner, target);
}

static void found_in_folder(void *user, const char *path, const char *failure) {
    Planner *planner = user;
    if (planner->project->choices->papers && !failure) {
        if (is_named_as_manuscript(path)) {
            add_document(planner, path);
        }
        return;
    }
    // A file called "-" is not standard input.
    Target target = make_target(user, path, strcmp(path, "-") == 0 ? "./-" : path, MET_IN_FOLDER);
    target.failure = failure;
    add_found(user, target);
}

static void add_argument(Planner *planner, const char *path, const char *stdin_name) {
    if (strcmp(path, "-") == 0) {
        add_found(planner,
                  make_target(planner, stdin_name ? stdin_name : "<stdin>", path, NAMED_BY_USER));
    } else if (is_in_memory(planner, path) || os_path_kind(path) != OS_FOLDER) {
        add_file(planner, path);
    } else {
        LIST_PUSH(&planner->plan.folders, (NamedFolder){path, planner->argument});
        FolderWalk walk = {.arena = planner->arena,
                           .user = planner,
                           .wants = wants_path,
                           .found = found_in_folder};
        walk_folder(&walk, strcmp(path, "./") == 0 ? "." : path);
        table_free(&walk.visited);
    }
}

// Only a commit may have nothing for --papers. A folder that has none is reported after the run.
static void refuse_if_no_manuscript(Planner *planner) {
    const Request *request = planner->request;
    if (planner->project->choices->papers && !request->are_changes &&
        planner->planned.count + planner->found.count + planner->plan.folders.count == 0) {
        for (planner->argument = 0; planner->argument < request->paths.count; planner->argument++) {
            add_failure(planner, request->paths.items[planner->argument],
                        "it belongs to no manuscript");
        }
    }
}

static bool has_member(const Strings *members, const char *absolute) {
    for (size_t i = 0; i < members->count; i++) {
        if (strcmp(members->items[i], absolute) == 0) {
            return true;
        }
    }
    return false;
}

// A member that the user named keeps that name; one given on standard input is read from there.
static Target member_target(Planner *planner, const char *absolute) {
    const char *names[] = {"-", absolute};
    for (size_t i = 0; i < COUNT(names); i++) {
        const size_t *index = table_get(&planner->found_files, identity(planner, names[i]));
        if (index && (i > 0 || strcmp(planner->found.items[*index].absolute, absolute) == 0)) {
            Target target = planner->found.items[*index];
            target.trust = NAMED_BY_USER;
            return target;
        }
    }
    const char *path = path_relative(planner->arena, absolute, planner->project->working_folder);
    return make_target(planner, path, absolute, NAMED_BY_USER);
}

static void add_configured(Planner *planner, const Strings *members) {
    TableSlot *slot =
        table_slot(&planner->planned, (Slice){(const char *)members, sizeof *members});
    if (slot->value) {
        return;
    }
    slot->value = planner;
    Collection collection = {0};
    for (size_t i = 0; i < members->count; i++) {
        Target target = member_target(planner, members->items[i]);
        LIST_PUSH(&collection, target);
    }
    LIST_PUSH(&planner->plan.collections, collection);
}

static void add_collections_of(Planner *planner, const Target *target) {
    const Config *config = target->profile->config;
    bool is_member = false;
    planner->argument = target->argument;
    for (size_t i = 0; config && i < config->collections.count; i++) {
        if (has_member(&config->collections.items[i], target->absolute)) {
            add_configured(planner, &config->collections.items[i]);
            is_member = true;
        }
    }
    if (!is_member && !target->excluded) {
        Collection alone = {.items = allocate(sizeof *target), .count = 1, .capacity = 1};
        alone.items[0] = *target;
        LIST_PUSH(&planner->plan.collections, alone);
    }
}

// The named files take their places among the others, which are read for their sake alone.
static void add_among_others(Planner *planner, const Strings *others) {
    Collection collection = {0};
    bool *placed = ARENA_NEW(planner->arena, bool, planner->found.count);
    for (size_t i = 0; i < others->count; i++) {
        const char *path = others->items[i];
        const size_t *index = table_get(&planner->found_files, identity(planner, path));
        if (!index) {
            Target other = make_target(planner, path, path, NAMED_BY_USER);
            other.excluded = true;
            LIST_PUSH(&collection, other);
        } else if (!placed[*index]) {
            placed[*index] = true;
            LIST_PUSH(&collection, planner->found.items[*index]);
        }
    }
    for (size_t i = 0; i < planner->found.count; i++) {
        if (!placed[i]) {
            LIST_PUSH(&collection, planner->found.items[i]);
        }
    }
    LIST_PUSH(&planner->plan.collections, collection);
}

static void mark_shared_files(Plan *plan) {
    Table first_uses = {0};
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            Target *target = &plan->collections.items[i].items[j];
            TableSlot *slot = table_slot(&first_uses, slice_of(target->absolute));
            Target *first = slot->value;
            if (first) {
                first->shared = target->shared = target->repeated = true;
                target->was_cut_down = first->manuscript != NULL;
            } else {
                slot->value = target;
            }
        }
    }
    table_free(&first_uses);
}

Plan plan_make(Project *project, const Request *request) {
    Planner planner = {
        .plan = {.project = project, .finder = {.memory = project->choices->memory_files}},
        .project = project,
        .arena = &project->arena,
        .request = request};
    for (; planner.argument < request->paths.count; planner.argument++) {
        add_argument(&planner, request->paths.items[planner.argument], request->stdin_name);
    }
    refuse_if_no_manuscript(&planner);
    if (project->choices->together && planner.found.count > 0) {
        add_among_others(&planner, &request->others);
    } else {
        for (size_t i = 0; i < planner.found.count; i++) {
            add_collections_of(&planner, &planner.found.items[i]);
        }
    }
    LIST_FREE(&planner.found);
    mark_shared_files(&planner.plan);
    project_check_selectors(project);
    table_free(&planner.found_files);
    table_free(&planner.planned);
    return planner.plan;
}

void plan_lend_bytes(Plan *plan, const char *file, Slice bytes) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            Target *target = &plan->collections.items[i].items[j];
            target->bytes = strcmp(target->file, file) == 0 ? bytes : target->bytes;
        }
    }
}

static void add_paths(Strings *files, const Strings *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        LIST_PUSH(files, paths->items[i]);
    }
}

static void add_config_files(Strings *files, const Config *config) {
    LIST_PUSH(files, config->file.path);
    for (size_t i = 0; i < config->packs.count; i++) {
        LIST_PUSH(files, config->packs.items[i]->file.path);
    }
}

static void add_cited_files(Strings *files, const Cited *cited) {
    for (size_t i = 0; cited && i < cited->manuscripts.count; i++) {
        const Manuscript *manuscript = cited->manuscripts.items[i];
        for (size_t j = 0; j < manuscript->parts.count; j++) {
            LIST_PUSH(files, manuscript->parts.items[j]->file.path);
        }
    }
}

Strings plan_settings_files(const Plan *plan) {
    const Project *project = plan->project;
    Strings files = {0};
    add_paths(&files, &project->choices->packs);
    add_paths(&files, &project->choices->cited);
    for (size_t i = 0; i < project->configs.count; i++) {
        add_config_files(&files, project->configs.items[i]);
    }
    for (size_t i = 0; i < project->profiles.count; i++) {
        add_paths(&files, &project->profiles.items[i]->against);
        add_cited_files(&files, project->profiles.items[i]->cited);
        add_paths(&files, &project->profiles.items[i]->schemas.named);
        add_paths(&files, &project->profiles.items[i]->schemas.found);
    }
    return files;
}

void plan_free(Plan *plan) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        LIST_FREE(&plan->collections.items[i]);
    }
    LIST_FREE(&plan->collections);
    LIST_FREE(&plan->folders);
    finder_free(&plan->finder);
}
