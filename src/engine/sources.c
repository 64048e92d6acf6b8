#include "engine/sources.h"

#include "engine/indexing.h"

static void note_error(void *user, const char *path, const char *message) {
    Sources *sources = user;
    if (!sources->error) {
        sources->error = arena_format(&sources->arena, "cannot compare with %s: %s", path, message);
    }
}

static Index *read_into_index(Sources *sources, const char *path, size_t jobs) {
    Index *index = index_open(NULL, INDEX_TO_WRITE);
    Choices choices = NO_CHOICES;
    choices.jobs = jobs;
    Indexing indexing = {.user = sources, .on_problem = note_error};
    if (!index_failure(index)) {
        index_files(index, &choices, &(Request){.paths = {&path, 1, 1}}, &indexing);
    }
    if (indexing.held == 0 && !index_failure(index)) {
        note_error(sources, path, "no record in it could be read");
    }
    return index;
}

static Index *index_at(Sources *sources, const char *path, size_t jobs) {
    for (size_t i = 0; i < sources->indexes.count; i++) {
        if (strcmp(sources->indexes.items[i].path, path) == 0) {
            return sources->indexes.items[i].index;
        }
    }
    Index *index = database_is_at(path) ? index_open(path, INDEX_TO_READ)
                                        : read_into_index(sources, path, jobs);
    LIST_PUSH(&sources->indexes, (NamedIndex){path, index});
    if (index_failure(index)) {
        note_error(sources, path, index_failure(index));
    }
    return index;
}

void sources_open(Sources *sources, Project *project) {
    for (size_t i = 0; i < project->profiles.count && !project->error; i++) {
        Profile *profile = project->profiles.items[i];
        if (profile->verifier || profile->against.count == 0) {
            continue;
        }
        Verifier *verifier = ARENA_NEW(&sources->arena, Verifier, 1);
        LIST_PUSH(&sources->verifiers, verifier);
        for (size_t j = 0; j < profile->against.count && !sources->error; j++) {
            Index *index = index_at(sources, profile->against.items[j], project->choices->jobs);
            LIST_PUSH(&verifier->indexes, index);
        }
        profile->verifier = verifier;
    }
}

void sources_report_failures(Sources *sources,
                             void (*report)(void *user, const char *source, const char *message),
                             void *user) {
    for (size_t i = 0; i < sources->indexes.count; i++) {
        const char *failure = index_failure(sources->indexes.items[i].index);
        if (failure) {
            report(user, sources->indexes.items[i].path, failure);
        }
    }
}

void sources_free(Sources *sources) {
    for (size_t i = 0; i < sources->verifiers.count; i++) {
        LIST_FREE(&sources->verifiers.items[i]->indexes);
    }
    for (size_t i = 0; i < sources->indexes.count; i++) {
        index_close(sources->indexes.items[i].index);
    }
    LIST_FREE(&sources->verifiers);
    LIST_FREE(&sources->indexes);
    arena_free(&sources->arena);
}
