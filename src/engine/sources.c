#include "engine/sources.h"

#include "engine/engine.h"
#include "engine/indexing.h"
#include "os/file.h"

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
    Indexing indexing = {
        .user = sources, .on_problem = note_error, .cancelled = sources->observer.cancelled};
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

static Registries *open_registries(Sources *sources) {
    if (!sources->registries) {
        sources->registries = registries_open(sources->observer);
        const char *error = registries_error(sources->registries);
        if (error && !sources->error) {
            sources->error = arena_format(&sources->arena, "cannot verify: %s", error);
        }
    }
    return sources->registries;
}

static Verifier *new_verifier(Sources *sources) {
    LIST_PUSH(&sources->verifiers, ARENA_NEW(&sources->arena, Verifier, 1));
    return LIST_LAST(&sources->verifiers);
}

const Verifier *sources_verifier(Sources *sources, const Strings *against, bool asks_registries,
                                 size_t jobs) {
    Verifier *verifier = new_verifier(sources);
    verifier->registries = asks_registries ? open_registries(sources) : NULL;
    for (size_t i = 0; i < against->count && !sources->error; i++) {
        Index *index = index_at(sources, against->items[i], jobs);
        LIST_PUSH(&verifier->indexes, index);
    }
    return verifier;
}

static bool wants_verifier(const Profile *profile, const Choices *choices) {
    bool has_rule = false;
    for (size_t rule = 0; rule < RULE_COUNT; rule++) {
        has_rule |= profile->settings.levels[rule] != LEVEL_OFF &&
                    rule_matches(&RULES[rule], SLICE("work"));
    }
    return has_rule && (profile->against.count > 0 || choices->verify);
}

void sources_open(Sources *sources, Project *project) {
    const Choices *choices = project->choices;
    for (size_t i = 0; i < project->profiles.count; i++) {
        Profile *profile = project->profiles.items[i];
        if (profile->verifier || !wants_verifier(profile, choices)) {
            continue;
        }
        if (choices->memo) {
            Verifier *verifier = new_verifier(sources);
            *verifier = (Verifier){.memo = choices->memo, .against = &profile->against};
            profile->verifier = verifier;
        } else {
            profile->verifier =
                sources_verifier(sources, &profile->against, choices->verify, choices->jobs);
        }
    }
}

typedef struct {
    Registries *registries;
    Wanted wanted;
} LookAhead;

static bool foresee_batch(void *user, Batch *batch, const Target *target) {
    enum { MOST_IN_MEMORY = 10000 };
    LookAhead *ahead = user;
    if (!target->excluded) {
        verify_foresee(batch, &ahead->wanted);
    }
    if (ahead->wanted.seen.count >= MOST_IN_MEMORY) {
        identifiers_fetch(ahead->registries, &ahead->wanted);
    }
    return true;
}

// The check itself will tell of a file that cannot be read.
static void ignore_outcome(void *user, const Outcome *outcome) {
    (void)user;
    (void)outcome;
}

static bool can_be_read_twice(const Plan *plan) {
    for (size_t i = 0; i < plan->collections.count; i++) {
        for (size_t j = 0; j < plan->collections.items[i].count; j++) {
            const Target *target = &plan->collections.items[i].items[j];
            if (!target->bytes.data &&
                (strcmp(target->file, "-") == 0 || os_path_kind(target->file) == OS_SPECIAL_FILE)) {
                return false;
            }
        }
    }
    return true;
}

void sources_look_ahead(Sources *sources, const Plan *plan) {
    if (!sources->registries || sources->has_looked_ahead || !can_be_read_twice(plan)) {
        return;
    }
    LookAhead ahead = {.registries = sources->registries};
    engine_run(&(Run){.plan = plan,
                      .jobs = plan->project->choices->jobs,
                      .read_only = true,
                      .user = &ahead,
                      .on_batch = foresee_batch,
                      .on_file = ignore_outcome});
    identifiers_fetch(ahead.registries, &ahead.wanted);
    sources->has_looked_ahead = true;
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
    for (ServiceId service = 0; sources->registries && service < SERVICE_COUNT; service++) {
        const char *failure = registries_failure(sources->registries, service);
        if (failure) {
            report(user, SERVICES[service].name,
                   arena_format(&sources->arena, "a look-up failed: %s", failure));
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
    if (sources->registries) {
        registries_close(sources->registries);
    }
    LIST_FREE(&sources->verifiers);
    LIST_FREE(&sources->indexes);
    arena_free(&sources->arena);
}
