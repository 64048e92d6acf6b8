#include "engine/papers.h"

#include "base/path.h"
#include "engine/appearance.h"
#include "engine/walk.h"

static void add_member(Collection *collection, Project *project, NamedFile file,
                       const Purpose *purpose, Target model) {
    Target target = target_new(project, file.path, file.path, NAMED_BY_USER, purpose);
    target.argument = model.argument;
    target.manuscript = model.manuscript;
    target.is_part = purpose->is_part;
    LIST_PUSH(collection, target);
}

// A part that holds references is read as a bibliography too, so it comes before the others.
static void add_parts(Collection *collection, Project *project, Purpose purpose, Target model,
                      bool with_items) {
    purpose.is_part = true;
    for (size_t i = 0; i < model.manuscript->parts.count; i++) {
        const ManuscriptPart *part = model.manuscript->parts.items[i];
        purpose.from = part->has_items ? format_named(SLICE("thebibliography")) : NULL;
        if ((part->has_items || part->inner.count > 0) == with_items) {
            add_member(collection, project, part->file, &purpose, model);
        }
    }
}

Collection paper_collection(Project *project, const Manuscript *manuscript, size_t argument) {
    Collection collection = {0};
    Target model = {.argument = argument, .manuscript = manuscript};
    Purpose purpose = {.consumer = manuscript->consumer,
                       .lacks_macros =
                           manuscript->lacks_macros || manuscript_lacks_entries(manuscript),
                       .has_separate_lists = manuscript->signs.lists > 1};
    for (size_t i = 0; i < manuscript->system_bibliographies.count; i++) {
        add_member(&collection, project, manuscript->system_bibliographies.items[i], &purpose,
                   model);
        LIST_LAST(&collection).excluded = true;
    }
    for (size_t i = 0; i < manuscript->bibliographies.count; i++) {
        add_member(&collection, project, manuscript->bibliographies.items[i], &purpose, model);
    }
    // Markdown and Typst are always in UTF-8.
    if (!manuscript->consumer->special_signs) {
        purpose.encoding =
            project_profile(project, manuscript->parts.items[0]->file.absolute)->encoding;
    }
    add_parts(&collection, project, purpose, model, true);
    add_parts(&collection, project, purpose, model, false);
    return collection;
}

typedef struct {
    Project *project;
    const Cited *cited;
    Strings *found;
} Search;

static void add_if_compared(Search *search, const char *absolute) {
    Project *project = search->project;
    if (project_profile(project, absolute)->cited == search->cited) {
        LIST_PUSH(search->found, path_relative(&project->arena, absolute, project->working_folder));
    }
}

static bool wants_all(void *user, const char *path) {
    (void)user;
    (void)path;
    return true;
}

static void add_if_bibliography(void *user, const char *path, const char *failure) {
    if (!failure && is_named_as_citation_data(path, format_named(SLICE("bibtex")))) {
        add_if_compared(user, path);
    }
}

// Those that the documents name; or if they name none, all .bib files that the setting applies to.
static void add_bibliographies(Search *search, const char *folder) {
    size_t before = search->found->count;
    for (size_t i = 0; i < search->cited->manuscripts.count; i++) {
        const Manuscript *manuscript = search->cited->manuscripts.items[i];
        for (size_t j = 0; j < manuscript->bibliographies.count; j++) {
            add_if_compared(search, manuscript->bibliographies.items[j].absolute);
        }
    }
    if (search->found->count == before) {
        FolderWalk walk = {.arena = &search->project->arena,
                           .user = search,
                           .wants = wants_all,
                           .found = add_if_bibliography};
        walk_folder(&walk, folder);
        table_free(&walk.visited);
    }
}

static void try_documents(Project *project, const Strings *documents, const char *resolved,
                          const char *folder, Strings *found) {
    const Cited *cited = documents->count > 0 ? project_cited(project, documents) : NULL;
    if (cited && cited_holds(cited, resolved)) {
        add_bibliographies(&(Search){project, cited, found}, folder);
    }
}

Strings bibliographies_cited_by(Project *project, const char *path) {
    Arena *arena = &project->arena;
    const char *resolved = path_resolved(arena, path);
    const Config *config = project_config(project, path_folder(arena, path_absolute(arena, path)));
    Strings found = {0};
    try_documents(project, &project->choices->cited, resolved, project->working_folder, &found);
    for (size_t i = 0; config && project->choices->cited.count == 0 && i < config->layers.count;
         i++) {
        try_documents(project, &config->layers.items[i].cited, resolved, config->folder, &found);
    }
    return found;
}

const char *why_no_manuscript(Project *project, const char *path, const Manuscript *own) {
    if (own->failure) {
        return own->failed == own->parts.items[0]
                   ? own->failure
                   : arena_format(&project->arena, "%s: %s", own->failed->file.path, own->failure);
    }
    return arena_format(
        &project->arena,
        "it names no bibliography, and no manuscript beside or above it includes it; "
        "to compare it with one, use --cited %s BIBLIOGRAPHY",
        path);
}
